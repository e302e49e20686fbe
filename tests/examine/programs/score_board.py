# expect: 21 1-3 wins perfect
s=21;last=0
while True:
    print("\033[2J\033[H+--------------+")
    print("| Sticks: %2d   |"%s)
    print("| CPU took: %d  |"%last)
    print("+--------------+")
    if s==0: print(msg);break
    a=input("move> ")
    if a not in("1","2","3") or int(a)>s: continue
    s-=int(a); msg="You win"
    if s: last=s%4 or 1; s-=last; msg="CPU wins"
