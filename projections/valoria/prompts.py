"""The decisions that a game waits for: a counterspell, a roll that the GM called, and the turn in a fight."""

from collections.abc import Iterator

from events.valoria.attacks import Attack
from events.valoria.calls import RollCalled, Waive
from events.valoria.counterspells import Counterspell, PassCounter
from events.valoria.effects import Defend
from events.valoria.fights import EndTurn, Turn
from events.valoria.rolls import Roll
from events.valoria.sheets import Sheet
from events.valoria.spells import Working
from events.valoria.words import JOKERS, SUIT_OF, card_name
from projections.valoria.state import Combat, ValoriaTable
from projections.valoria.wording import asked
from projections.views import Option, Prompt, Viewer

# What fits in the buttons of a chat message, beside Defend and End turn.
MOST_TARGETS = 8


def prompts(table: ValoriaTable, viewer: Viewer) -> Iterator[Prompt]:
    for spell in table.windows.values():
        for id_ in spell.waiting:
            yield _counterspell(table, spell, table.sheets[id_], viewer)
    for call in table.calls.values():
        yield _call(table, call, table.sheets[call.character])
    if (combat := table.combat) and combat.turn and not table.window_of(combat.turn.character):
        yield _turn(table, combat, combat.turn)


def counters(card: str, spell: Working) -> bool:
    return card in JOKERS or SUIT_OF[card] is spell.suit


def _counterspell(table: ValoriaTable, spell: Working, sheet: Sheet, viewer: Viewer) -> Prompt:
    """Everyone sees the same prompt, whatever the hand; only those who see the hand are offered its cards."""
    hand = table.hands[sheet.id] if viewer.sees_secrets_of(sheet.owner) else ()
    options = [
        Option(
            card, f"Counter with the {card_name(card)}", Counterspell(character=sheet.id, card=card, roll=spell.roll)
        )
        for card in hand
        if counters(card, spell)
    ]
    caster = table.sheets[spell.character]
    return Prompt(
        id=f"{spell.roll}.counterspell.{sheet.id}",
        kind="counterspell",
        character=sheet.id,
        members=table.answerers(sheet.owner),
        text=f"{caster.name} casts {spell.name} ({spell.suit.title()}). Does {sheet.name} counter it?",
        options=(*options, Option("pass", "Let it go", PassCounter(sheet.id, spell.roll), default=True)),
    )


def _call(table: ValoriaTable, call: RollCalled, sheet: Sheet) -> Prompt:
    roll = Roll(character=sheet.id, attribute=call.attribute, skill=call.skill, prompt=call.prompt)
    return Prompt(
        id=call.prompt,
        kind="roll",
        character=sheet.id,
        members=table.gms if sheet.fallen else table.answerers(sheet.owner),
        text=asked(sheet.name, call),
        options=(Option("waive", "Waive", Waive(call.prompt)) if sheet.fallen else Option("roll", "Roll", roll),),
    )


def _turn(table: ValoriaTable, combat: Combat, turn: Turn) -> Prompt:
    sheet = table.sheets[turn.character]
    options: list[Option] = []
    # Acting lets any spell go by that this character could counter, and that spell may change everything here.
    if not turn.action_used and not any(sheet.id in spell.waiting for spell in table.windows.values()):
        others = (table.sheets[id_] for id_ in combat.characters)
        for target in [other for other in others if other.side is not sheet.side and other.able][:MOST_TARGETS]:
            attack = Attack(character=sheet.id, target=target.id)
            options.append(Option(f"attack.{target.id}", f"Attack {target.name}", attack))
        if not turn.attack_begun:
            options.append(Option("defend", "Defend", Defend(sheet.id)))
    return Prompt(
        id=f"{combat.id}.turn.{combat.round}.{sheet.id}",
        kind="turn",
        character=sheet.id,
        members=table.answerers(sheet.owner),
        text=f"Round {combat.round}: it is {sheet.name}'s turn.",
        options=(*options, Option("end", "End turn", EndTurn(sheet.id))),
    )
