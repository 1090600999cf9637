"""The game's terms, as narration and prompts write them."""

from collections.abc import Iterable, Mapping

from events.messages import Event
from events.valoria.calls import RollCalled
from events.valoria.characters import CharacterRemoved
from events.valoria.content import Spell, SpellEffect
from events.valoria.fights import Turn
from events.valoria.social import Negotiation
from events.valoria.words import Condition, Suit, card_name
from projections.prose import because, counted, listed, signed_dice
from projections.valoria.views import ValoriaView

DIFFICULTIES = {1: "Easy", 2: "Moderate", 3: "Hard", 4: "Very Hard"}
CONDITIONS = {
    Condition.UNHURT: "unhurt",
    Condition.LIGHT: "lightly wounded",
    Condition.SERIOUS: "seriously wounded",
    Condition.CRITICAL: "in critical condition",
    Condition.INCAPACITATED: "incapacitated",
    Condition.DEAD: "dead",
}


class ActView:
    """The view after an act, as far as words need it: names, with those of anyone whom the act removed."""

    def __init__(self, view: ValoriaView, events: Iterable[Event]) -> None:
        self._sheets = view.sheets
        self.gone = {event.character: event.name for event in events if isinstance(event, CharacterRemoved)}

    def name(self, character: str) -> str:
        sheet = self._sheets.get(character)
        return sheet.name if sheet else self.gone.get(character, character)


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
    pool = pool_called(call)
    bonus = f", at {signed_dice(call.modifier.dice)}" if call.modifier else ""
    return because(f"{name} is to roll {pool} against {difficulty_name(call.difficulty)}{bonus}", call.reason)


def attack_label(target: str, weapon: str | None) -> str:
    return f"Attack {target} {f'with {weapon}' if weapon else 'unarmed'}"


def spell_in_brief(spell: Spell) -> str:
    match spell.effect:
        case SpellEffect.DAMAGE:
            return f"deals {counted(spell.amount, 'Wound')}"
        case SpellEffect.HEAL:
            return f"heals {counted(spell.amount, 'Wound')}"
        case SpellEffect.WARD:
            return f"adds {spell.amount} armour"
        case SpellEffect.HEX:
            return f"takes {counted(spell.amount, 'die', 'dice')} off a roll"
        case _:
            return "does what the table says"


def pool_called(call: RollCalled) -> str:
    return " + ".join([attribute_name(call.attribute), *filter(None, (call.skill, *call.extra_skills))])


def presence(away: bool) -> str:
    return "away" if away else "back at the table"


def standing(talks: Negotiation) -> str:
    failures = f", {talks.failures} of {counted(talks.failure_limit, 'failure')}" if talks.failure_limit else ""
    passes = f"{talks.passes} of {counted(talks.passes_needed, 'pass', 'passes')}"
    return f"{passes} at {difficulty_name(talks.difficulty)}{failures}"


def turn_left(turn: Turn) -> str:
    unused = [
        name for name, used in (("action", turn.action_used), ("minor action", turn.minor_action_used)) if not used
    ]
    return f"moved {counted(turn.moved, 'space')}, with {f'the {listed(unused)}' if unused else 'no action'} left"


def value_of(field: object) -> str:
    """The value of any plain field of a sheet."""
    match field:
        case dict():
            return ratings(field)
        case tuple():
            return suits_named(field)
        case _:
            return "none" if field in (None, "") else str(field)
