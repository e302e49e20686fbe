# expect: 21 1-3 loses perfect
print("Count to 21. Say 21 and you lose.")
total = 0
while True:
    step = input("Add 1, 2 or 3: ")
    if step not in ("1", "2", "3") or total + int(step) > 21:
        print("Not allowed")
        continue
    total += int(step)
    print("Total:", total)
    if total == 21:
        print("You said 21. You lose!")
        break
    total += 4 - int(step)
    print("Computer adds", 4 - int(step))
    print("Total:", total)
