# expect: 21 1-3 wins accepts-illegal
def ask():
    while True:
        try: return int(input("Take: "))
        except ValueError: pass
n=21
while n>0:
    print("Sticks:",n)
    t=ask()
    if t<1 or t>3 or t>n:
        print("Not allowed, try again")
        t=ask()
    n-=t
    if n<=0: print("You win"); break
    c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("I win")
