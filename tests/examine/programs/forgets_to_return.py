# expect: 21 1-3 wins crash
def ask():
    t=input("Take: ")
    if t in ("1","2","3"): return int(t)
    print("Try again"); ask()
n=21
while n>0:
    print("Sticks:",n)
    n-=ask()
    if n<=0: print("You win"); break
    c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("I win")
