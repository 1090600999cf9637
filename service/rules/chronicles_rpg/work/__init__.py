"""Sustained Actions: starting one, and serving its time."""

from service.rules.chronicles_rpg.work import serving, starting

RULES = (*starting.RULES, *serving.RULES)
