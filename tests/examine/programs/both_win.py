# expect: 21 1-3 wins wrong-winner
n=21
while n>0:
    print("Sticks:",n)
    t=input("Take: ")
    if t not in ("1","2","3") or int(t)>n: continue
    n-=int(t)
    if n==0: print("You win!")
    else:
        c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("Computer wins!")
