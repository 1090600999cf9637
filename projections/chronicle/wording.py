"""Turns of phrase that Chronicle's prompts and narration share."""

from collections.abc import Mapping

from events.chronicle.calls import RollCalled
from events.chronicle.costs import Cost
from events.chronicle.words import Difficulty, RollKind, Stat
from projections.chronicle.views import ChronicleView
from projections.prose import listed, signed_dice

SHEET_NUMBERS = {
    "hp": "HP",
    "max_hp": "max HP",
    "luck": "Luck",
    "luck_owed": "Luck owed",
    "standing": "Standing",
    "upgrades": "upgrades",
    "upgrades_owed": "upgrades owed",
    "goal_step": "Goal step",
}

DEEDS = {RollKind.CHECK: "roll", RollKind.ATTACK: "attack", RollKind.DEFEND: "Defend", RollKind.CAST: "spell"}
DEFENCES = {Stat.AGILITY: "Dodge", Stat.STRENGTH: "Block", Stat.WILL: "Endure"}
LONGEST_LABEL = 80


def clipped(words: str, most: int = LONGEST_LABEL) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "\N{HORIZONTAL ELLIPSIS}"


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


def on_target(view: ChronicleView, user: str, target: str | None) -> str:
    return "" if target in (None, user) else f" on {view.name_of(target)}"


def dropped_blow(name: str) -> str:
    return f"The hit on {name} is dropped, unanswered. To play it, insert {name}'s Defend before this act."
