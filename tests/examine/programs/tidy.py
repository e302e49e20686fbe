# expect: 21 1-3 wins perfect
def ask(pile):
    while True:
        text = input(f"How many sticks (1-{min(3, pile)})? ")
        if text.isdigit() and 1 <= int(text) <= min(3, pile):
            return int(text)
        print("Try again.")

def choose(pile):
    return pile % 4 or 1

def main():
    pile = 21
    while True:
        print(f"There {'is' if pile == 1 else 'are'} {pile} stick{'' if pile == 1 else 's'}.")
        pile -= ask(pile)
        if pile == 0:
            print("You win!")
            return
        mine = choose(pile)
        pile -= mine
        print(f"I take {mine}.")
        if pile == 0:
            print("I win!")
            return

if __name__ == "__main__":
    main()
