"""Erasing text: finding an act's free text and its copies in any ruleset, by playing the game again without it."""
