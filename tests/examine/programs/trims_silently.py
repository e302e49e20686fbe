# expect: 21 1-3 wins perfect
n = 21; p = "Red"
while n > 0:
    print("Sticks:", n)
    a = input(p + " takes: ")
    if a not in ("1","2","3"): print("1-3 only"); continue
    n -= min(int(a), n)
    if n == 0: print(p, "wins")
    p = "Blue" if p == "Red" else "Red"
