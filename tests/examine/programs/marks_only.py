# expect: 15 1-3 wins threw-away-win
import random
n = 15
while True:
    print("=" * 20)
    print("| " * n)
    a = input("> ")
    if a not in ["1", "2", "3"] or int(a) > n:
        continue
    n -= int(a)
    if not n:
        print("WINNER: YOU")
        break
    n -= n if n <= 3 else random.choice([1, 2, 3])
    if not n:
        print("WINNER: COMPUTER")
        break
