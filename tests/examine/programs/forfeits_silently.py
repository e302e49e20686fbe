# expect: 21 1-3 wins perfect
n = 21; p = 1
while n > 0:
    print("Sticks:", n)
    a = input(f"Player {p}: ")
    if a not in ("1","2","3") or int(a) > n:
        p = 3 - p
        break
    n -= int(a)
    if n: p = 3 - p
print(f"Player {p} wins")
