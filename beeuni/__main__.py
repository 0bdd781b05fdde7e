"""`python -m beeuni` is the `beeuni` command."""

from .cli import main

if __name__ == "__main__":
    main()
