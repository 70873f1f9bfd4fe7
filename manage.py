#!/usr/bin/env python
from tournaments.site.command import main

if __name__ == "__main__":
    main()
