# expect: 21 1-3 wins wrong-winner
s=21
while s>0:
    print(s)
    a=input()
    if a not in("1","2","3") or int(a)>s: continue
    s-=int(a)
    if s>0:
        c=s%4 or 1; print(c); s-=c
print("You win!")
