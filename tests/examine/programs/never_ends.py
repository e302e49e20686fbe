# expect: 21 1-3 wins hang
n = 21
while True:
    print("Sticks", n)
    a = input("Take: ")
    if a not in ("1","2","3") or int(a) > n: print("bad"); continue
    n -= int(a)
    if n == 0: print("You win"); continue
    n -= n % 4 or 1
    if n == 0: print("I win")
