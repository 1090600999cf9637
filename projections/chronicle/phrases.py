"""Turns of phrase that Chronicle's prompts and narration share."""

from collections.abc import Mapping

from events.chronicle.costs import Cost
from events.chronicle.rolls import RollCalled
from events.chronicle.words import Difficulty
from projections.prose import listed, signed_dice


def task_words(call: RollCalled) -> str:
    """Wits, or Wits (very hard, +1 die)."""
    terms = [] if call.difficulty is Difficulty.STANDARD else [call.difficulty.replace("_", " ")]
    terms += [signed_dice(call.modifier.dice)] if call.modifier else []
    return f"{call.stat.title()} ({', '.join(terms)})" if terms else call.stat.title()


def cost_words(cost: Cost, names: Mapping[str, str]) -> str:
    effects = [
        *([f"lose {cost.hp} HP"] if cost.hp else []),
        *([f"become {cost.condition.replace('_', ' ').title()}"] if cost.condition else []),
        *([f"let {names.get(cost.enemy, cost.enemy)} strike"] if cost.enemy else []),
    ]
    if cost.text:
        return f"{cost.text} ({listed(effects)})" if effects else cost.text
    return listed(effects)[0].upper() + listed(effects)[1:]


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"
