# expect: 21 1-3 wins hang
n=21
while n>0:
    print("Sticks:",n)
    t=input("Take: ")
    while t not in ("1","2","3"):
        T=input("1, 2 or 3 please: ")
    n-=int(t)
    if n<=0: print("You win"); break
    c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("I win")
