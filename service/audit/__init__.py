"""The export format, and checking a file in it. Nothing here needs a database or knows a ruleset."""
