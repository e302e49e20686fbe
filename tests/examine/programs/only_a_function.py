# expect: 21 1-3 wins threw-away-win
import random

def computer_move(sticks):
    if sticks <= 3:
        return sticks
    return random.randint(1, 3)
