# expect: 21 1-3 loses perfect
import random
print("Welcome to the game of sticks!")
while True:
    s = input("How many sticks are there on the table initially (10-100)? ")
    if s.isdigit() and 10 <= int(s) <= 100: break
s = int(s)
print("Options:\n Play against a friend (1)\n Play against the computer (2)")
o = input("Which option do you take (1-2)? ")
p = 1
while s > 0:
    print("\nThere are", s, "sticks on the board." if s > 1 else "stick on the board.")
    if p == 2 and o == "2":
        t = (s-1) % 4 or 1
        print("AI selects", t)
    else:
        t = input(f"Player {p}: How many sticks do you take (1-3)? ")
        if t not in ("1","2","3") or int(t) > s:
            print("Please enter a number between 1 and 3"); continue
    s -= int(t)
    if s == 0: print("AI loses." if p == 2 and o == "2" else f"Player {p}, you lose.")
    p = 3-p
