"""The course of a spell, however it was cast: the counterspell window, then the effect, then Wild Magic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Malformed
from events.valoria.content import Spell, SpellEffect
from events.valoria.counterspells import CounterPassed
from events.valoria.effects import Effect, EffectGained, EffectKind
from events.valoria.rolls import RollOutcome
from events.valoria.sheets import Sheet
from events.valoria.spells import Means, Result, SpellSettled, WindowOpened, Working
from events.valoria.words import SUIT_OF
from projections.prose import listed
from projections.valoria.state import ValoriaTable, spell_of
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.valoria import finding
from service.rules.valoria.mechanics import harm, turns, wild_magic

HARMFUL = frozenset({SpellEffect.DAMAGE, SpellEffect.HEX})


def admit_target(
    table: ValoriaTable, sheet: Sheet, cards: Iterable[str], asked: str | None, narrated: str | None
) -> str | None:
    if asked is not None:
        target = finding.character(table, asked)
        turns.require_reach(table, sheet, target)
        return target.id
    spells = [] if narrated else [spell_of(table.content, card) for card in cards]
    for spell in spells:
        if spell.effect in HARMFUL:
            detail = f"{spell.name} needs a `target`, or an `effect` that says what it does instead."
            raise Malformed("missing_field", detail, field="target")
    return sheet.id if any(spell.effect is not SpellEffect.DECLARED for spell in spells) else None


def wasted(table: ValoriaTable, cards: Iterable[str], target: str | None, narrated: str | None) -> str | None:
    """Why these spells would do nothing at all to their target, if so."""
    if narrated or target not in table.sheets:
        return None
    sheet, effects = table.sheets[target], {spell_of(table.content, card).effect for card in cards}
    if effects == {SpellEffect.DAMAGE} and sheet.fallen:
        return f"{sheet.name} is already {sheet.condition}."
    return harm.past_healing(sheet) if effects == {SpellEffect.HEAL} else None


def admit_counterers(table: ValoriaTable, caster: Sheet, unopposed: bool, asker: Asker) -> tuple[str, ...]:
    """Hands play no part in who is asked, so being asked says nothing about one."""
    if unopposed:
        asker.require_gm("settle a spell with no counterspell window")
        return ()
    fighting = table.fighting(caster.id)
    others = [sheet for sheet in table.sheets.values() if sheet.id != caster.id and _can_counter(sheet)]
    if table.rules_version < 2:
        others = [sheet for sheet in others if sheet.side is not caster.side]
    return tuple([sheet.id for sheet in others if table.fighting(sheet.id) == fighting])


def _can_counter(sheet: Sheet | None) -> bool:
    return sheet is not None and sheet.able and bool(sheet.traditions)


def begin(
    context: Context[ValoriaTable],
    character: str,
    means: Means,
    cards: Sequence[str],
    target: str | None = None,
    narrated: str | None = None,
    *,
    joker: bool = False,
) -> Working:
    """`cards` name the spells: for a Joker, the card that it stands for."""
    spells = {card: spell_of(context.now.content, card) for card in cards}
    return Working(
        roll=context.number,
        character=character,
        name=listed(spell.name for spell in spells.values()),
        means=means,
        suit=SUIT_OF[cards[0]],
        spells=spells,
        target=target,
        effect=narrated or None,
        jokers=(character,) if joker else (),
    )


def release(
    context: Context[ValoriaTable], spell: Working, outcome: RollOutcome, counterers: Iterable[str]
) -> Iterator[Event]:
    waiting = tuple([id_ for id_ in counterers if _can_counter(context.now.sheets.get(id_))])
    spell = replace(spell, critical=outcome is RollOutcome.CRITICAL_SUCCESS, waiting=waiting)
    if spell.jokers and (face := wild_magic.die_with_joker(context, spell.character, spell.roll)):
        spell = replace(spell, wild_dice={spell.character: face})
    if outcome.passed and waiting:
        yield WindowOpened(spell)
    else:
        yield from settle(context, spell, "worked" if outcome.passed else "failed")


def settle(context: Context[ValoriaTable], spell: Working, result: Result) -> Iterator[Event]:
    yield SpellSettled(spell.roll, spell.character, spell.name, result, spell.effect if result == "worked" else None)
    if result == "worked" and not spell.effect:
        yield from _take_effect(context, spell)
    for character in spell.jokers:
        if character in context.now.sheets:
            yield from wild_magic.surge(context, character, spell)


def close_finished_windows(context: Context[ValoriaTable]) -> Iterator[Event]:
    """One spell may fell the last caster that another was waiting on, so look again after each."""
    while True:
        for spell in context.now.windows.values():
            for id_ in spell.waiting:
                if not _can_counter(context.now.sheets.get(id_)):
                    yield CounterPassed(spell.roll, id_, spell.name)
        finished = next((spell for spell in context.now.windows.values() if not spell.waiting), None)
        if finished is None:
            return
        yield from settle(context, finished, "worked")


def _take_effect(context: Context[ValoriaTable], working: Working) -> Iterator[Event]:
    spells = {f"{working.roll}.{card}": spell for card, spell in working.spells.items()}
    if working.means == "spell_weapon":
        for id_, spell in spells.items():
            carried = Effect(id_, EffectKind.SPELL_WEAPON, spell.name, spell.amount, working.character, spell)
            yield EffectGained(working.character, carried)
    elif target := context.now.sheets.get(working.target or ""):
        if damage := [spell.amount for spell in spells.values() if spell.effect is SpellEffect.DAMAGE]:
            yield harm.blow(target, sum(damage), "spell", working.character, critical=working.critical)
        yield from bestow(context, spells, working.character, target.id)


def bestow(context: Context[ValoriaTable], spells: Mapping[str, Spell], caster: str, target: str) -> Iterator[Event]:
    """All that spells do besides damage, which is dealt as one blow. Each key is the id for what its spell leaves."""
    if healing := [spell.amount for spell in spells.values() if spell.effect is SpellEffect.HEAL]:
        yield harm.mend(context.now.sheets[target], sum(healing), "spell")
    for id_, spell in spells.items():
        if spell.effect is SpellEffect.WARD:
            yield EffectGained(target, Effect(id_, EffectKind.WARD, spell.name, spell.amount, caster))
        elif spell.effect is SpellEffect.HEX:
            yield EffectGained(target, Effect(id_, EffectKind.HEX, spell.name, -spell.amount, caster))
