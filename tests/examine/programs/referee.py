# expect: 21 1-3 loses perfect
names = [input("Name of player 1: "), input("Name of player 2: ")]
pile = int(input("How many counters shall we start with? "))
who = 0
while pile > 0:
    print(f"\n{pile} left. It is {names[who]}'s turn.")
    try:
        take = int(input("Take: "))
    except ValueError:
        print("Numbers only")
        continue
    if take < 1 or take > 3 or take > pile:
        print("You can't do that")
        continue
    pile -= take
    who = 1 - who
print(f"{names[1 - who]} took the last one, so {names[who]} wins!")
