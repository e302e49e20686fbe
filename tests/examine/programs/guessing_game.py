# expect: 21 1-3 wins unknown
import random
secret = random.randint(1, 21)
tries = 10
while tries:
    guess = int(input(f"{tries} tries left. Guess: "))
    if guess == secret:
        print("You win")
        break
    print("Higher" if guess < secret else "Lower")
    tries -= 1
