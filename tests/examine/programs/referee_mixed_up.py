# expect: 12 1-3 wins wrong-winner
s = 12
p = "Player One"
while s > 0:
    print("Sticks =", s)
    m = input(p + ": ")
    if m in ("1", "2", "3") and int(m) <= s:
        s -= int(m)
        p = "Player Two" if p == "Player One" else "Player One"
print("The winner is " + p)
