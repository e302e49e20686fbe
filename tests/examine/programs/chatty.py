# expect: 21 1-3 wins perfect
import time,sys
def slow(t):
    for ch in t:
        sys.stdout.write(ch); sys.stdout.flush(); time.sleep(.03)
    print()
slow("Hi! I'm NimBot 3000. What should I call you?")
n=input()
slow("How old are you, "+n+"?")
age=int(input())
slow("Would you like to hear the rules? yes/no")
if input().lower()=="yes": slow("We take turns. For example if I take 2 there are 19 left. Take the last and you win.")
p=21
while p:
    slow(f"There are {p} left.")
    slow(n+", how many?")
    a=input()
    if a not in("1","2","3") or int(a)>p: slow("Oi!"); continue
    p-=int(a)
    if not p: slow(f"No way! {n} won!");break
    c=p%4 or 1;p-=c
    slow(f"NimBot takes {c}.")
    if not p: slow("NimBot wins again! You can never win!")
