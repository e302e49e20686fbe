# expect: 21 1-3 loses wrong-winner
s=21;p=0
while s>0:
    print("Player",p+1,"to go.",s,"left")
    a=input(">>> ")
    if a in("1","2","3") and int(a)<=s:
        s-=int(a)
        if s==0: print("Congratulations Player %d, you won!"%(p+1))
        p^=1
