# expect: 21 1-3 loses perfect
import random, time, os
name = input("What is your name? ")
print("Hello " + name + ", whoever takes the last match loses")
matches = 21
turn = 1
while matches > 0:
    os.system("cls" if os.name == "nt" else "clear")
    print("--- Round", turn, "---")
    print("\033[33m" + str(matches) + "\033[0m matches")
    while True:
        try:
            n = int(input(name + ", pick 1 to 3: "))
            if n in (1, 2, 3) and n <= matches:
                break
        except:
            pass
        print("No cheating")
    matches -= n
    if matches == 0:
        print("Sorry " + name + ", you loose")
        exit()
    time.sleep(2)
    c = (matches - 1) % 4
    if c == 0:
        c = random.randint(1, min(3, matches))
    matches -= c
    turn += 1
print(name, "is the winner")
