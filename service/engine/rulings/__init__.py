"""Rulings: what stands, and the rebase that works out the rest. Nothing here knows a ruleset."""
