#!/usr/bin/env python
from clue.cli import main

if __name__ == "__main__":
    main()
