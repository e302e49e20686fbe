# expect: 21 1-3 wins crash accepts-illegal slip-by
p1=input("Player 1, enter your name: ")
p2=input("Player 2, enter your name: ")
sticks=21
while sticks>0:
    print("sticks left",sticks)
    x=int(input(p1+" take some sticks "))
    while x>3: x=int(input("too many, again "))
    sticks-=x
    print("sticks left",sticks)
    if sticks<=0: print(p1,"wins");break
    x=int(input(p2+" now you take some "))
    while x>3: x=int(input("too many, again "))
    sticks-=x
    if sticks<=0: print(p2,"wins");break
