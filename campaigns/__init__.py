"""Campaigns, seats, links, notes, the log, and who may do what."""
