# expect: 21 1-3 wins perfect
def game():
    s=21
    print("New game! First to take the last stick wins")
    while True:
        print(s,"sticks left")
        a=input("how many: ")
        if a not in('1','2','3') or int(a)>s: print("bad"); continue
        s-=int(a)
        if s==0: print("you win"); return
        c=s%4 or 1; s-=c
        print("I take",c)
        if s==0: print("I win"); return
while True: game()
