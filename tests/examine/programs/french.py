# expect: 20 1-3 loses perfect
nom = input("Comment tu t'appelles ? ")
n = 20
while n > 0:
    print("Il reste", n, "allumettes")
    r = input("Combien ? ")
    if r not in ("1", "2", "3") or int(r) > n:
        print("Réponse refusée")
        continue
    n -= int(r)
    if n == 0:
        print("Perdu,", nom)
    else:
        n -= (n - 1) % 4 or 1
        if n == 0:
            print("Gagné,", nom)
