# expect: 21 1-3 wins missed-finish threw-away-win
n = 21
while n > 0:
    k = input(f"{n} on the table, remove 1/2/3: ")
    if k not in ("1", "2", "3") or int(k) > n:
        continue
    n -= int(k)
    if n == 0:
        print("You took the last one and win!")
        break
    c = (n - 1) % 4 or 1
    n -= c
    print("The computer removes", c)
    if n == 0:
        print("The computer took the last one and wins!")
