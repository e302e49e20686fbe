# expect: 21 1-3 wins perfect
import random
s=21
while s>0:
    print(random.choice(["There are %d sticks left.","%d sticks remain!","We're down to %d.","Pile size: %d"])%s)
    a=input(random.choice(["Your go: ","How many? ","Take some: "]))
    if a not in("1","2","3") or int(a)>s: print("Nope");continue
    s-=int(a)
    if s==0: print("You win");break
    s-=s%4 or 1
    if s==0: print("I win")
