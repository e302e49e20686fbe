# expect: 17 1-3 wins perfect
import random
print("1. Read the rules\n2. Play\n3. Quit")
while input("Choice: ") != "2":
    print("Take the last gem to win.")
level = input("Difficulty (easy/hard): ")
input("Press Enter to begin...")
gems = 17
while True:
    print("Gems: " + "💎" * gems + f" ({gems})")
    t = input("Grab 1-3: ").strip()
    if t not in {"1", "2", "3"} or int(t) > gems:
        print("Nope")
        continue
    gems -= int(t)
    if gems == 0:
        print("🎉 YOU WIN 🎉")
        break
    input("Press Enter for my turn")
    c = gems % 4 if level == "hard" and gems % 4 else random.randint(1, min(3, gems))
    gems -= c
    print(random.choice(["Hmm...", "Easy.", "I will win this!"]), "Zorg grabs", c)
    if gems == 0:
        print("Zorg wins")
        break
