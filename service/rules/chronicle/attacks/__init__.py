"""Heroes attack, enemies hit back, and heroes Defend."""

from service.rules.chronicle.attacks import attacking, defending, enemy_moves

RULES = (*attacking.RULES, *enemy_moves.RULES, *defending.RULES)
