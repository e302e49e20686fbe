# expect: 21 1-3 wins wrong-winner
n=21
while n>0:
    print("Quedan",n)
    t=input("Cuantos: ")
    if t not in ("1","2","3") or int(t)>n: continue
    n-=int(t)
    if n==0: print("¡Has perdido!"); break
    c=n%4 or 1; n-=c; print("Quito",c)
    if n==0: print("¡Has ganado!")
