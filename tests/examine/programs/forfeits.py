# expect: 21 1-4 loses perfect
total = 21
while total > 1:
    print("Matchsticks:", total)
    pick = input("Pick 1-4 matchsticks: ")
    if pick not in list("1234") or int(pick) > total:
        print("That is cheating, so you lose.")
        quit()
    print("I pick", 5 - int(pick))
    total -= 5
print("Only 1 is left and it is yours. You lost.")
