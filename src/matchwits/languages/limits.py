"""Where a runaway program is stopped."""

SOURCE = 200_000  # characters in a program
STEPS = 3_000_000  # small steps since the last thing typed
OUTPUT = 1_000_000  # characters printed since the last thing typed
DEPTH = 50_000  # LOGO calls alive at once
LETTERS = 100_000  # characters in a word or sentence
DIGITS = 20_000  # digits in a LOGO number
NME_DIGITS = 1_000
ROUNDS = 100  # the latest rows kept for the table of names
COLUMNS = 12
