"""The rules of Clue as pure functions, on the standard library alone."""
