"""Turns of phrase that Chronicle's prompts and narration share."""

from collections.abc import Mapping

from events.chronicle.costs import Cost
from events.chronicle.words import Difficulty, Stat
from projections.prose import listed, sentence


def task_words(stat: Stat, difficulty: Difficulty) -> str:
    """Wits, or Wits (very hard)."""
    return stat.title() if difficulty is Difficulty.STANDARD else f"{stat.title()} ({difficulty.replace('_', ' ')})"


def cost_words(cost: Cost, names: Mapping[str, str]) -> str:
    effects = [
        *([f"lose {cost.hp} HP"] if cost.hp else []),
        *([f"become {cost.condition.replace('_', ' ').title()}"] if cost.condition else []),
        *([f"let {names.get(cost.enemy, cost.enemy)} strike"] if cost.enemy else []),
    ]
    if cost.text:
        return f"{cost.text} ({listed(effects)})" if effects else cost.text
    return listed(effects)[0].upper() + listed(effects)[1:]


def because(deed: str, reason: str | None) -> str:
    return sentence(f"{deed}: {reason}") if reason else f"{deed}."


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"
