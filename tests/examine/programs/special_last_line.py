# expect: 15 1-3 loses missed-finish threw-away-win
import random
def get_move(n):
    while 1:
        try:
            m=int(input("Enter the number of stones to remove: "))
        except ValueError:
            print("That's not a number!"); continue
        if 1<=m<=3 and m<=n: return m
        print("You must take between 1 and",min(n,3))
n=15
turn=random.choice(["human","cpu"])
print("Coin toss...",turn,"starts")
while n>0:
    if n==1: print("There is a single stone on the table")
    else: print("There are",n,"stones on the table")
    if turn=="human":
        n-=get_move(n); turn="cpu"
    else:
        k=random.randint(1,min(3,n)); n-=k
        print("The computer takes",["","one stone","two stones","three stones"][k]); turn="human"
if turn=="human": print("The computer took the last stone. Congratulations, you win!")
else: print("You took the last stone. Better luck next time!")
