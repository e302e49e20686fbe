# expect: 16 1,3,4 wins perfect
from functools import lru_cache

@lru_cache(None)
def wins(n):
    return any(not wins(n - t) for t in (1, 3, 4) if t <= n)

class Game:
    def __init__(self):
        self.n = 16
    def run(self):
        while True:
            t = input(f"[{self.n}] take 1, 3 or 4 > ")
            if t not in ("1", "3", "4") or int(t) > self.n:
                continue
            self.n -= int(t)
            if self.n == 0:
                return "Player"
            self.n -= next((t for t in (1, 3, 4) if t <= self.n and not wins(self.n - t)), 1)
            if self.n == 0:
                return "AI"

print(Game().run(), "wins")
