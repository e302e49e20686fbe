"""All of `players` that is only about Nim. The rest works for any game, and tests no type."""
