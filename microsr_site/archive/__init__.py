"""A whole campaign as one file, to keep or to take to another server."""
