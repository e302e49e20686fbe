# expect: 21 1-3 wins accepts-illegal
def ask():
    try: t=int(input("Take: "))
    except ValueError: return ask()
    if not 1<=t<=3: print("Try again"); ask()
    return t
n=21
while n>0:
    print("Sticks:",n)
    n-=ask()
    if n<=0: print("You win"); break
    c=n%4 or 1; n-=c; print("I take",c)
    if n==0: print("I win")
