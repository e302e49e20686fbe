# expect: 25 1-3 loses perfect
import random
n = 25
mine = random.randint(0, 1)
while n > 0:
    print(n)
    if mine:
        c = (n - 1) % 4 or min(n, 3)
        n -= c
        print("I take", c)
    else:
        a = input()
        if a not in ("1", "2", "3") or int(a) > n:
            continue
        n -= int(a)
    mine = not mine
print("I win!" if mine else "You win!")
