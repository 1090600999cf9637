"""The game's terms, as narration and prompts write them."""

from collections.abc import Iterable, Mapping

from events.valoria.fights import Turn
from events.valoria.rolls import RollCalled
from events.valoria.social import Negotiation
from events.valoria.words import Suit, card_name
from events.valoria.wounds import Condition
from projections.prose import because, counted, listed, signed_dice

DIFFICULTIES = {1: "Easy", 2: "Moderate", 3: "Hard", 4: "Very Hard"}
CONDITIONS = {
    Condition.UNHURT: "unhurt",
    Condition.LIGHT: "lightly wounded",
    Condition.SERIOUS: "seriously wounded",
    Condition.CRITICAL: "in critical condition",
    Condition.INCAPACITATED: "incapacitated",
    Condition.DEAD: "dead",
}


def difficulty_name(difficulty: int) -> str:
    return DIFFICULTIES.get(difficulty, "Nearly Impossible")


def attribute_name(attribute: str) -> str:
    return attribute.replace("_", " ").capitalize()


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def cards_named(cards: Iterable[str]) -> str:
    return listed(f"the {card_name(card)}" for card in cards)


def suits_named(suits: Iterable[Suit]) -> str:
    return listed(suit.title() for suit in suits)


def ratings(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name[:1].upper()}{name[1:]} {value}" for name, value in numbers.items()) or "none"


def asked(name: str, call: RollCalled) -> str:
    pool = " + ".join([attribute_name(call.attribute), *filter(None, (call.skill, *call.extra_skills))])
    bonus = f", at {signed_dice(call.modifier.dice)}" if call.modifier else ""
    return because(f"{name} is to roll {pool} against {difficulty_name(call.difficulty)}{bonus}", call.reason)


def standing(talks: Negotiation) -> str:
    failures = f", {talks.failures} of {counted(talks.failure_limit, 'failure')}" if talks.failure_limit else ""
    passes = f"{talks.passes} of {counted(talks.passes_needed, 'pass', 'passes')}"
    return f"{passes} at {difficulty_name(talks.difficulty)}{failures}"


def turn_left(turn: Turn) -> str:
    unused = [
        name for name, used in (("action", turn.action_used), ("minor action", turn.minor_action_used)) if not used
    ]
    return f"moved {turn.moved}, with {f'the {listed(unused)}' if unused else 'no action'} left"


def value_of(field: object) -> str:
    """The value of any plain field of a sheet."""
    match field:
        case bool():
            return "yes" if field else "no"
        case dict():
            return ratings(field)
        case tuple():
            return suits_named(field)
        case _:
            return "none" if field in (None, "") else str(field)
