# expect: 21 1-3 wins perfect
n = 21
while True:
    print(n)
    c = n % 4
    n -= c
    print("Computer:", c)
    if n == 0: print("I win"); break
    while True:
        print(n)
        k = input("> ")
        if k in ("1", "2", "3"): break
    n -= int(k)
