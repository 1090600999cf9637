"""Events in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from events.valoria import characters, effects, fights, hands, items, rolls, social, spells, wounds
from events.valoria.effects import EffectKind
from events.valoria.every import ValoriaEvent
from events.valoria.hands import Pile
from events.valoria.rolls import RollKind, RollOutcome
from events.valoria.words import card_name
from projections.prose import because, counted, listed, sentence, signed_dice, spaced
from projections.valoria.folds.characters import edits
from projections.valoria.views import ValoriaView
from projections.valoria.wording import (
    CONDITIONS,
    asked,
    cards_named,
    difficulty_name,
    ratings,
    standing,
    successes,
    suits_named,
    turn_left,
    value_of,
)

ROLLING = {
    RollKind.DEFEND: "defends",
    RollKind.HOLDING: "holds the spell",
    RollKind.INITIATIVE: "rolls initiative",
}
ATTACKS = {
    RollOutcome.CRITICAL_SUCCESS: "A critical hit!",
    RollOutcome.SUCCESS: "A hit.",
    RollOutcome.FAILURE: "A miss.",
    RollOutcome.CRITICAL_FAILURE: "A miss, and a critical failure!",
}
OUTCOMES = {
    RollOutcome.CRITICAL_SUCCESS: "a critical success!",
    RollOutcome.SUCCESS: "a success.",
    RollOutcome.FAILURE: "a failure.",
    RollOutcome.CRITICAL_FAILURE: "a critical failure!",
}
RESULTS = {"worked": "takes effect", "failed": "fizzles", "countered": "is countered"}
DRAWING = {"new_day": "", "spellbook": " from a spellbook", "wild_magic": ""}


def narrate(view: ValoriaView, events: Sequence[ValoriaEvent]) -> Iterator[str]:
    narrator = Narrator(view, events)
    told = [(event, text) for event in events if (text := narrator.tell(event))]
    for character, run in groupby(told, lambda pair: _doer(pair[0])):
        texts = [text for _, text in run]
        if character is None:
            yield from texts
        else:
            name = narrator.name(character)
            first, *others = (text.removeprefix(f"{name} ").removesuffix(".") for text in texts)
            yield sentence(f"{name} {listed([first, *(deed.removeprefix('gets ') for deed in others)])}")


def _doer(event: ValoriaEvent) -> str | None:
    """One character's deeds in a row make one sentence: "Mira plays the 5 of Clubs, casts Fire Dart and rolls"."""
    match event:
        case spells.SpellCast(spell=spell):
            return spell.character
        case rolls.Rolled() | fights.Attacked() | hands.CardsDiscarded() | spells.CounterTried() | social.Approached():
            return event.character
        case items.ItemGained(reason=None):
            return event.character
        case _:
            return None


class Narrator:
    """Gives each event its sentence, or an empty one where a neighbour says it all."""

    def __init__(self, view: ValoriaView, events: Sequence[ValoriaEvent]) -> None:
        self._view = view
        self._gone = {one.character: one.name for one in events if isinstance(one, characters.CharacterRemoved)}

    def tell(self, event: ValoriaEvent) -> str:
        if isinstance(event, rolls.RollEvent):
            return self._roll(event)
        if isinstance(event, fights.FightEvent):
            return self._fight(event)
        if isinstance(event, wounds.WoundEvent):
            return self._wound(event)
        if isinstance(event, effects.EffectEvent):
            return self._effect(event)
        if isinstance(event, hands.HandEvent):
            return self._hand(event)
        if isinstance(event, spells.SpellEvent):
            return self._spell(event)
        if isinstance(event, items.ItemEvent):
            return self._item(event)
        if isinstance(event, social.SocialEvent):
            return self._social(event)
        return self._character(event)

    def name(self, character: str) -> str:
        sheet = self._view.sheets.get(character)
        return sheet.name if sheet else self._gone.get(character, character)

    def _roll(self, event: rolls.RollEvent) -> str:
        match event:
            case rolls.Rolled():
                deed = f"{self.name(event.character)} {ROLLING.get(event.kind, 'rolls')}"
                pool = ", ".join(ratings({part.name: part.dice}) for part in event.parts)
                return f"{deed} ({pool}): {spaced(event.faces)}, {successes(event.successes)}."
            case rolls.RollSettled(kind=RollKind.ATTACK):
                return ATTACKS[event.outcome]
            case rolls.RollSettled(difficulty=int(needed)):
                return f"Against {difficulty_name(needed)} ({needed}), {OUTCOMES[event.outcome]}"
            case rolls.RollSettled():
                return f"The counterspell is {OUTCOMES[event.outcome]}"
            case rolls.RollCalled():
                return asked(self.name(event.character), event)
            case rolls.CallClosed():
                return "" if event.answered else f"{self.name(event.character)} need not roll after all."
            case _:
                assert_never(event)

    def _fight(self, event: fights.FightEvent) -> str:
        match event:
            case fights.FightStarted():
                return because("A fight begins", event.title)
            case fights.FightJoined():
                return f"The order: {self._order(event.order)}."
            case fights.FightLeft():
                return "" if event.character in self._gone else because(f"{event.name} leaves the fight", event.reason)
            case fights.RoundStarted():
                return f"Round {event.round}."
            case fights.TurnStarted():
                return f"It is {self.name(event.character)}'s turn."
            case fights.TurnEnded():
                name = self.name(event.character)
                return f"{name} is passed over." if event.skipped else f"{name}'s turn ends."
            case fights.Moved():
                return f"{self.name(event.character)} moves {counted(event.spaces, 'space')} ({event.left} left)."
            case fights.EffortSpent():
                return ""
            case fights.Attacked():
                weapon = event.weapon + (f", carrying {event.spell}" if event.spell else "")
                return f"{self.name(event.character)} attacks {self.name(event.target)} ({weapon})."
            case fights.FightEdited(turn=turn):
                used = f"; {self.name(turn.character)} has {turn_left(turn)}" if turn else ""
                return because(
                    f"The fight is set to round {event.round}, {self._order(event.order)}{used}", event.reason
                )
            case fights.FightEnded():
                return f"The fight ends after {counted(event.rounds, 'round')}."
            case _:
                assert_never(event)

    def _order(self, order: Sequence[fights.Combatant]) -> str:
        return listed(f"{self.name(one.character)} ({one.initiative})" for one in order)

    def _wound(self, event: wounds.WoundEvent) -> str:
        amount = counted(event.amount, "Wound") if event.amount else "no Wounds"
        if isinstance(event, wounds.Healed):
            change = f"heals {amount}"
        else:
            amount = "no more Wounds" if event.wounds == event.max_wounds and not event.amount else amount
            change = f"takes {amount}" + (f" after armour stops {event.blocked}" if event.blocked else "")
        state = f"{event.wounds}/{event.max_wounds}, {CONDITIONS[event.condition]}"
        return because(f"{self.name(event.character)} {change} ({state})", event.reason)

    def _effect(self, event: effects.EffectEvent) -> str:
        name = self.name(event.character)
        if isinstance(event, effects.EffectEnded):
            return "" if event.cause == "used" else because(f"{event.name} ends for {name}", event.reason)
        effect = event.effect
        dice, source = signed_dice(effect.amount), self.name(effect.source or event.character)
        match effect.kind:
            case EffectKind.ASSIST:
                return f"{source} assists {name}: {dice} on the next action."
            case EffectKind.BONUS:
                return because(f"{name} has {dice} on the next action", effect.name)
            case EffectKind.HEX | EffectKind.WILD_MAGIC:
                return f"{name} has {dice} on the next roll."
            case EffectKind.DEFEND | EffectKind.DEFENSIVE_CASTING:
                return f"{name} is on guard: {dice} in defence until {name}'s next turn."
            case EffectKind.WARD:
                return f"{name} has +{effect.amount} armour until {source}'s next turn."
            case EffectKind.SPELL_WEAPON:
                return f"{name}'s next attack carries it."
            case _:
                assert_never(effect.kind)

    def _hand(self, event: hands.HandEvent) -> str:
        if isinstance(event, hands.DayStarted):
            return f"Day {event.day} dawns."
        name = self.name(event.character)
        match event:
            case hands.DeckShuffled():
                return ""
            case hands.CardsDrawn():
                which = f": {listed(map(card_name, event.cards))}" if event.cards else ""
                return f"{name} draws {counted(event.count, 'card')}{DRAWING[event.cause]}{which}."
            case hands.CardsDiscarded():
                verb = "discards" if event.cause in ("search", "wild_magic") else "plays"
                return f"{name} {verb} {cards_named(event.cards)}."
            case hands.CardMoved():
                card = f"The {card_name(event.card)}" if event.card else "A card"
                pile = "discard pile" if event.to is Pile.DISCARDS else event.to
                return because(f"{card} goes from {name}'s {event.source} to the {pile}", event.reason)
            case _:
                assert_never(event)

    def _spell(self, event: spells.SpellEvent) -> str:
        match event:
            case spells.SpellCast(spell=spell) if spell.means == "spell_weapon":
                return f"{self.name(spell.character)} lays {spell.name} on a weapon."
            case spells.SpellCast(spell=spell):
                target = f" on {self.name(spell.target)}" if spell.target not in (None, spell.character) else ""
                return f"{self.name(spell.character)} casts {spell.name}{target}."
            case spells.WindowOpened(spell=spell):
                return f"{listed(map(self.name, spell.waiting))} may try to counter it."
            case spells.CounterTried():
                return f"{self.name(event.character)} tries to counter {event.name}."
            case spells.CounterPassed():
                return f"{self.name(event.character)} lets {event.name} go by."
            case spells.SpellSettled():
                return because(f"{event.name} {RESULTS[event.result]}", event.effect)
            case spells.WildMagicRolled(surge=surge):
                text = f"Wild Magic for {self.name(event.character)}: {event.face}, {sentence(surge.name)}"
                return f"{text} {sentence(surge.text)}" if surge.text else text
            case _:
                assert_never(event)

    def _item(self, event: items.ItemEvent) -> str:
        name = self.name(event.character)
        match event:
            case items.ItemGained():
                return because(f"{name} gets {event.held.item.name}", event.reason)
            case items.ItemLost(cause="used_up"):
                return f"{event.name} is used up."
            case items.ItemLost():
                return because(f"{name} no longer has {event.name}", event.reason)
            case items.ItemUsed():
                target = f" on {self.name(event.target)}" if event.target and event.target != event.character else ""
                left = f" ({counted(event.charges, 'use')} left)" if event.charges else ""
                return because(f"{name} uses {event.name}{target}{left}", event.effect)
            case items.ItemCharged():
                return because(f"{name}'s {event.name} now has {counted(event.charges, 'use')}", event.reason)
            case _:
                assert_never(event)

    def _social(self, event: social.SocialEvent) -> str:
        match event:
            case social.Approached():
                return f"{self.name(event.character)} tries an approach ({event.approach})."
            case social.NegotiationStarted(negotiation=talks):
                return f'The negotiation "{talks.name}" opens: {standing(talks)}.'
            case social.NegotiationChanged(negotiation=talks):
                return because(f'"{talks.name}" stands at {standing(talks)}', event.reason)
            case social.NegotiationEnded():
                return because(f'The negotiation "{event.name}" is {event.verdict}', event.reason)
            case _:
                assert_never(event)

    def _character(self, event: characters.CharacterEvent) -> str:
        match event:
            case characters.CharacterCreated():
                magic = f"; a caster of {suits_named(event.traditions)}" if event.traditions else ""
                arrives = "appears" if event.kind == "enemy" else "enters the story"
                return f"{event.name} {arrives} ({ratings(event.attributes | event.skills)}{magic})."
            case characters.SheetEdited():
                changes = "; ".join(f"{name.replace('_', ' ')} {value_of(new)}" for name, new in edits(event).items())
                name = self.name(event.character)
                return because(
                    f"{name}'s sheet " + (f"now has {changes}" if changes else "stays as it is"), event.reason
                )
            case characters.CharacterRemoved():
                return because(f"{event.name} leaves the story", event.reason)
            case _:
                assert_never(event)
