# expect: 21 1-3 wins crash accepts-illegal
MOST = 3

def choose(pile):
    if pile % (MOST + 1) == 0:
        return 1
    return pile % (MOST + 1)

pile = 21
while pile > 0:
    print("Pile is", pile)
    mine = int(input("Take how many? "))
    if mine > MOST or mine > pile:
        print("Too many")
        continue
    pile -= mine
    print("Pile is", pile)
    if pile == 0:
        print("Human wins")
        break
    pile -= choose(pile)
    if pile == 0:
        print("CPU wins")
