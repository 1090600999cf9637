"""Erasing text: finding an act's free text and its copies in any ruleset, by playing the game again without it.

No ruleset says which strings are text, so this finds out by experiment. It folds two games side by side: the *real*
one, as stored, and the *erased* one. To test a string it swaps in a *tracer*, a unique marker, and decides the command
in both. If the outcome is the same, the string is free text, and wherever the tracer turns up is a *copy* of it.
Tracers then become *placeholders*, such as `[erased]`. Start reading at `erasure.py`.
"""
