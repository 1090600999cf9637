"""Chronicle's events, and what a ruling changes, in words."""
