# expect: 13 1-3 wins wrong-winner
wins = 0
again = "y"
while again == "y":
    first = input("Do you want to go first? (y/n) ") == "y"
    pile = 13
    player = "You" if first else "Computer"
    while pile > 0:
        print("Pile:", pile)
        if player == "You":
            t = input("Take: ")
            if not t.isdigit() or not 0 < int(t) < 4 or int(t) > pile:
                print("Bad move")
                continue
            pile -= int(t)
        else:
            pile -= max(1, pile % 4)
        player = "Computer" if player == "You" else "You"
    print(player, "won!")
    wins += player == "You"
    print("Your wins:", wins)
    again = input("Play again? (y/n) ")
