# expect: 15 1-3 wins missed-finish threw-away-win
import random
s=input("Ton prénom ? ")
n=15
while n>0:
    print("Reste",n)
    t=input("Combien ? ")
    if t not in ("1","2","3") or int(t)>n: continue
    n-=int(t)
    if n==0: print("Tu as gagné !"); break
    c=random.randint(1,min(3,n)); n-=c
    if n==0: print("J'ai gagné !")
