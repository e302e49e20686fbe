# expect: 21 1-3 wins perfect
import sys
left = 21
print("21 coins. I start.")
while left:
    take = left % 4 or 1
    left -= take
    print("I took %d, which leaves %d" % (take, left))
    if left == 0:
        print("Ha, I beat you!")
        sys.exit(0)
    ok = False
    while not ok:
        print("Your go")
        line = sys.stdin.readline().strip()
        ok = line in ("1", "2", "3") and int(line) <= left
    left -= int(line)
print("You beat me")
