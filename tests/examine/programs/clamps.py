# expect: 20 1-3 wins perfect
pile = 20
while True:
    print(pile, "beans")
    try:
        want = int(input("How many beans? "))
    except ValueError:
        want = 1
    pile -= max(1, min(want, 3, pile))
    if pile == 0:
        print("You are the champion")
        break
    pile -= pile % 4 or 1
    if pile == 0:
        print("I am the champion")
        break
