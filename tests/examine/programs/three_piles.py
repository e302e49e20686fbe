# expect: 21 1-3 wins unknown
piles=[3,4,5]
while sum(piles):
    print(piles)
    i=int(input("Which pile? "))-1
    n=int(input("How many do you take? "))
    piles[i]-=n
    if not sum(piles): print("You win");break
    j=piles.index(max(piles));piles[j]-=1
