# expect: 23 1-3 loses perfect
import sys
n=23
def draw():
    for r in range(0,n,5): print(" ".join("O"*min(5,n-r)))
draw()
print("Take how many?",end=" ",flush=True)
for line in sys.stdin:
    if line.strip() in("1","2","3") and int(line)<=n:
        n-=int(line)
        if n==0: sys.exit("You took the last one - I win")
        n-=(n-1)%4 or 1
        if n==0: sys.exit("I took the last one - you win")
    draw()
    print("Take how many?",end=" ",flush=True)
