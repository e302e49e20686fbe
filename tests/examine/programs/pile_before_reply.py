# expect: 21 1-3 wins perfect
s=21
while s>0:
    a=input("Take? ")
    if a not in('1','2','3') or int(a)>s: print("no"); continue
    s-=int(a)
    print("That leaves",s)
    if s==0: print("you win"); break
    c=s%4 or 1; s-=c
    print("And I'll have",c)
    if s==0: print("computer wins")
