# expect: 21 1-3 wins illegal-move
from random import randint
stones = randint(15, 25)
print("We begin with", stones, "stones, and you go first.")
while True:
    x = input("How many do you want? ")
    if x not in ("1", "2", "3") or int(x) > stones:
        print("1, 2 or 3 please")
        continue
    stones -= int(x)
    if stones == 0:
        print("Well done, you won")
        break
    y = stones % 4
    stones -= y
    print("Computer took", y, "so", stones, "remain")
    if stones == 0:
        print("The computer wins")
        break
