# expect: 21 1-3 wins crash
import random
s=21
best={1:1,2:2,3:3,5:1,6:2,7:3,9:1,10:2,11:3,13:1,14:2,15:3,17:1,18:2,19:3}
while s:
    a=input(str(s)+" left, take? ")
    if a not in("1","2","3") or int(a)>s: continue
    s-=int(a)
    if s==0: print("You win");break
    s-=best[s]
    if s==0: print("I win")
