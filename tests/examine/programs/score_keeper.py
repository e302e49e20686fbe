# expect: 21 1-3 wins crash slip-by accepts-illegal
sticks = 21
player = 1
while sticks != 0:
    print("There are", sticks, "sticks")
    move = int(input("Player " + str(player) + " how many? "))
    sticks = sticks - move
    if sticks == 0:
        print("Player", player, "wins")
    player = 3 - player
