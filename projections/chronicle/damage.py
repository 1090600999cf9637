"""What is left of a hit after the dice and armour, for the rules and for the prompts that foretell it."""

from events.chronicle.attacks import Defended
from events.chronicle.rolls import Guard
from events.chronicle.words import DamageFloor
from projections.chronicle.state import ChronicleTable

BLOCKED_PER_SUCCESS = 2


def through_armour(table: ChronicleTable, damage: int, armour: int) -> int:
    if damage <= 0:
        return 0
    return max(int(table.settings.damage_floor is DamageFloor.ONE), damage - armour)


def defence(table: ChronicleTable, hero: str, guard: Guard, successes: int) -> Defended:
    blocked = min(guard.incoming, successes * BLOCKED_PER_SUCCESS + guard.bonus)
    damage = through_armour(table, guard.incoming - blocked, table.heroes[hero].armour)
    return Defended(hero, guard.incoming, blocked, guard.incoming - blocked - damage, damage)
