# expect: 21 1-3 wins accepts-illegal
n = 21; p = 1
while n > 0:
    print("Sticks:", n)
    a = input(f"Player {p}: ")
    if a not in ("1","2","3"): print("no"); continue
    n -= int(a)
    if n > 0: p = 3 - p
print(f"Player {p} wins")
