"""Making an attack, and meeting one."""

from service.rules.chronicles_rpg.attacks import attacking, guarding

RULES = (*attacking.RULES, *guarding.RULES)
