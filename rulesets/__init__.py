"""The games, in plain Python: no Django, no storage, and no dice but those passed in."""
