"""Bestiary files, in and out. No Django, so that `microsr bestiary` needs no database."""
