# expect: 7 1-3 wins perfect
n = 7
while True:
    print(n)
    a = input("> ")
    if a not in ("1", "2", "3") or int(a) > n: continue
    n -= int(a)
    if n == 0: print("you win"); break
    print(n)
    n -= n % 4 or 1
    if n == 0: print("i win"); break
