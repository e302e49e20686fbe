# expect: 21 1-3 wins crash
import randon
sticks = 21
print(sticks)
