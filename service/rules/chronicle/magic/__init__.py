"""Casting a spell, paying its Price, and giving HP to one that heals."""

from service.rules.chronicle.magic import casting, debts, donations

RULES = (*casting.RULES, *debts.RULES, *donations.RULES)
