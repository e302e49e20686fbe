# expect: 5 1-3 wins perfect
n = 5
while True:
    print("Sweets in the jar:", n)
    k = input("Eat how many? ")
    if k not in ("1","2","3") or int(k) > n: print("Nope"); continue
    n -= int(k)
    if n == 0: print("You win"); break
    c = n % 4 or 1; n -= c
    print("I eat", c)
    if n == 0: print("I win"); break
