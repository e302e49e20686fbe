# expect: 21 1-3 loses crash slip-by accepts-illegal illegal-move missed-finish threw-away-win
import random
s=21
while True:
    print("I"*s)
    a=int(input("take 1-3 "))
    if a<1 or a>3: print("no");continue
    s-=a
    if s==0: print("you lose");break
    c=random.randint(1,3);s-=c;print("computer takes",c)
    if s==0: print("you win");break
