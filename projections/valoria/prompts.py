"""The decisions that a game waits for: a counterspell, a roll that the GM called, and the turn in a fight."""

from collections.abc import Iterator

from events.valoria.attacks import Attack
from events.valoria.calls import RollCalled, Waive
from events.valoria.content import SpellEffect
from events.valoria.counterspells import Counterspell, PassCounter
from events.valoria.effects import Defend
from events.valoria.fights import EndTurn, Turn
from events.valoria.rolls import Roll
from events.valoria.sheets import Sheet
from events.valoria.spells import Working
from events.valoria.words import JOKERS, SUIT_OF, card_name
from projections.labels import fitted, told_apart
from projections.prose import counted, listed
from projections.valoria.damage import blocked_by
from projections.valoria.state import Combat, ValoriaTable
from projections.valoria.wording import asked, attack_label, difficulty_name, pool_called, spell_in_brief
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


def whose(table: ValoriaTable, sheet: Sheet) -> str:
    """A prefix for a character's labels: their name, if whoever plays them may have other characters too."""
    run_by_gm = sheet.owner in table.gms or not table.plays(sheet.owner)
    alone = not run_by_gm and sum(one.owner == sheet.owner for one in table.sheets.values()) == 1
    return "" if alone else f"{told_apart(table.sheets)[sheet.id]}: "


def counters(card: str, spell: Working) -> bool:
    return card in JOKERS or SUIT_OF[card] is spell.suit


def _counterspell(table: ValoriaTable, spell: Working, sheet: Sheet, viewer: Viewer) -> Prompt:
    """Everyone sees the same prompt, whatever the hand; only those who see the hand are offered its cards."""
    hand = table.hands[sheet.id] if viewer.sees_secrets_of(sheet.owner) else ()
    lead = whose(table, sheet)
    options = [
        Option(
            card,
            fitted(f"{lead}Give up the {card_name(card)} to try to counter {spell.name}"),
            Counterspell(character=sheet.id, card=card, roll=spell.roll),
        )
        for card in hand
        if counters(card, spell)
    ]
    let_go = Option("pass", fitted(f"{lead}Let {spell.name} go by"), PassCounter(sheet.id, spell.roll), default=True)
    return Prompt(
        id=f"{spell.roll}.counterspell.{sheet.id}",
        kind="counterspell",
        character=sheet.id,
        members=table.answerers(sheet.owner),
        text=f"{_threat(table, spell)} Does {sheet.name} counter it?",
        options=(*options, let_go),
    )


def _threat(table: ValoriaTable, spell: Working) -> str:
    caster, target = table.sheets[spell.character], table.sheets.get(spell.target or "")
    name = f"{spell.name} ({spell.suit.title()})"
    if spell.means == "spell_weapon":
        deed = f"lays {name} on a weapon"
    else:
        deed = f"casts {name}" + (f" on {target.name}" if target and target is not caster else "")
    does = "" if spell.effect else f" It {listed(_effects(spell, target))}."
    return f"{caster.name} {deed}.{does}"


def _effects(working: Working, target: Sheet | None) -> Iterator[str]:
    """Damage is dealt as one blow. A spell on a weapon has no target yet, and only the attack can be critical."""
    spells = list(working.spells.values())
    if target and (damage := [spell.amount for spell in spells if spell.effect is SpellEffect.DAMAGE]):
        blocked = blocked_by(target, sum(damage))
        yield f"deals {counted(sum(damage) - blocked + working.critical, 'Wound')}{' after armour' if blocked else ''}"
        spells = [spell for spell in spells if spell.effect is not SpellEffect.DAMAGE]
    yield from map(spell_in_brief, spells)


def _call(table: ValoriaTable, call: RollCalled, sheet: Sheet) -> Prompt:
    roll = Roll(character=sheet.id, attribute=call.attribute, skill=call.skill, prompt=call.prompt)
    if sheet.fallen:
        option = Option("waive", fitted(f"Waive {sheet.name}'s {pool_called(call)} roll"), Waive(call.prompt))
    else:
        label = f"{whose(table, sheet)}Roll {pool_called(call)} against {difficulty_name(call.difficulty)}"
        option = Option("roll", fitted(label), roll)
    return Prompt(
        id=call.prompt,
        kind="roll",
        character=sheet.id,
        members=table.gms if sheet.fallen else table.answerers(sheet.owner),
        text=asked(sheet.name, call),
        options=(option,),
    )


def _free_to_act(table: ValoriaTable, sheet: Sheet) -> bool:
    # Not while they could counter a spell: acting would let it land first, and it may change what is possible.
    turn = table.turn_of(sheet.id)
    return bool(turn and not turn.action_used) and not any(sheet.id in one.waiting for one in table.windows.values())


def turn_targets(table: ValoriaTable, sheet: Sheet) -> list[Sheet]:
    """Those whom the character's `turn` prompt offers to attack."""
    if not (table.combat and _free_to_act(table, sheet)):
        return []
    others = (table.sheets[id_] for id_ in table.combat.characters)
    return [other for other in others if other.side is not sheet.side and other.able][:MOST_TARGETS]


def _turn(table: ValoriaTable, combat: Combat, turn: Turn) -> Prompt:
    sheet = table.sheets[turn.character]
    lead = whose(table, sheet)
    options: list[Option] = []
    if _free_to_act(table, sheet):
        weapon = sheet.items.get(sheet.deadliest)
        for id_, name in told_apart({one.id: one for one in turn_targets(table, sheet)}).items():
            label = fitted(lead + attack_label(name, weapon.item.name if weapon else None))
            options.append(Option(f"attack.{id_}", label, Attack(character=sheet.id, target=id_)))
        if not turn.attack_begun:
            options.append(Option("defend", fitted(f"{lead}Defend: +1 die against attacks"), Defend(sheet.id)))
    return Prompt(
        id=f"{combat.id}.turn.{combat.round}.{sheet.id}",
        kind="turn",
        character=sheet.id,
        members=table.answerers(sheet.owner),
        text=f"Round {combat.round}: it is {sheet.name}'s turn.",
        options=(*options, Option("end", fitted(f"{lead}End turn"), EndTurn(sheet.id))),
    )
