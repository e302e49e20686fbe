# expect: 21 1-3 wins hang
sticks = 21
while sticks > 0:
    print("There are", sticks, "sticks")
take = int(input("How many? "))
