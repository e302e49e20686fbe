# expect: 21 1-3 wins perfect
import random
start=int(input("How many sticks? "))
mx=int(input("Most you can take in one go? "))
who=input("Who starts, me or you? ")
s=start; my=who.lower()=="you"
while s>0:
    if my:
        c=s%(mx+1) or random.randint(1,min(mx,s)); s-=c; print("I remove",c,"->",s)
    else:
        a=input(f"{s} sticks. How many? ")
        if not a.isdigit() or not 1<=int(a)<=min(mx,s): continue
        s-=int(a); print("You remove",a,"->",s)
    my=not my
print("You win" if my else "I win")
