# expect: 21 1-3 wins accepts-illegal
n=21
while n>0:
    print("Sticks:",n)
    t=input("Take: ")
    if not t.isdigit() or t<"1" or t>"3": print("no"); continue
    n-=int(t)
    if n<=0: print("You win"); break
    c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("I win")
