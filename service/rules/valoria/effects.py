"""Assist gives an ally a die, Defend gives you one, and the GM gives dice for good ideas."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.refusals import Moot, Refusal
from events.valoria.effects import Assist, Defend, Effect, EffectEnded, EffectGained, EffectKind, EndEffect, GrantBonus
from events.valoria.sheets import Sheet
from projections import names
from projections.valoria.state import ValoriaTable
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.ruleset import Rule
from service.rules.valoria import finding
from service.rules.valoria.mechanics import turns

MOST_EFFECTS = 50


def has(sheet: Sheet, kind: EffectKind, source: str) -> bool:
    return any(effect.kind is kind and effect.source == source for effect in sheet.effects)


def require_room(sheet: Sheet) -> None:
    if len(sheet.effects) >= MOST_EFFECTS:
        raise Refusal("too_many_effects", f"{sheet.name} is already under {MOST_EFFECTS} effects.")


def take_stance(context: Context[ValoriaTable], character: str, kind: EffectKind, name: str) -> Iterator[Event]:
    """Each of the two stances counts once, however often it is taken."""
    if not has(context.now.sheets[character], kind, character):
        yield EffectGained(character, Effect(f"{context.number}.{kind}", kind, name, 1, character))


def admit_assist(table: ValoriaTable, command: Assist, asker: Asker) -> Assist:
    sheet, target = finding.controlled(table, command.character, asker), finding.character(table, command.target)
    turns.require_effort(table, sheet, asker, "action")
    turns.require_reach(table, sheet, target)
    if target is sheet:
        raise Refusal("cannot_assist_self", f"{sheet.name} can only assist someone else.")
    _require_unassisted(sheet, target)
    require_room(target)
    return Assist(sheet.id, target.id)


def assist(table: ValoriaTable, command: Assist, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet, target = finding.sheet_of(table, command.character), finding.sheet_of(table, command.target)
    _require_unassisted(sheet, target)
    yield from turns.spend(context, sheet.id, "action")
    help_ = Effect(f"{context.number}.assist", EffectKind.ASSIST, f"{sheet.name}'s help", 1, sheet.id)
    yield EffectGained(target.id, help_)


def _require_unassisted(sheet: Sheet, target: Sheet) -> None:
    if has(target, EffectKind.ASSIST, sheet.id):
        raise Moot("already_assisting", f"{sheet.name} is already assisting {target.name}.")


def admit_defend(table: ValoriaTable, command: Defend, asker: Asker) -> Defend:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_fighting(table, sheet)
    turns.require_effort(table, sheet, asker, "action")
    return Defend(sheet.id)


def defend(table: ValoriaTable, command: Defend, context: Context[ValoriaTable]) -> Iterator[Event]:
    turns.require_fighting(table, finding.sheet_of(table, command.character))
    yield from turns.spend(context, command.character, "action")
    yield from take_stance(context, command.character, EffectKind.DEFEND, "Defend")


def admit_grant_bonus(table: ValoriaTable, command: GrantBonus, asker: Asker) -> GrantBonus:
    sheet = finding.character(table, command.character)
    require_room(sheet)
    return replace(command, character=sheet.id)


def grant_bonus(table: ValoriaTable, command: GrantBonus, context: Context[ValoriaTable]) -> Iterator[Event]:
    bonus = Effect(f"{context.number}.bonus", EffectKind.BONUS, command.reason, command.dice)
    yield EffectGained(finding.sheet_of(table, command.character).id, bonus)


def admit_end_effect(table: ValoriaTable, command: EndEffect, asker: Asker) -> EndEffect:
    sheet = finding.character(table, command.character)
    effect = names.find({one.id: one for one in sheet.effects}, command.effect, "effect", f"on {sheet.name}")
    return replace(command, character=sheet.id, effect=effect.id)


def end_effect(table: ValoriaTable, command: EndEffect, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    effect = next((one for one in sheet.effects if one.id == command.effect), None)
    if effect is None:
        raise Moot("no_such_effect", f"{sheet.name} is no longer under that effect.")
    yield EffectEnded(sheet.id, effect.id, effect.name, "lifted", command.reason)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(GrantBonus, admit_grant_bonus, grant_bonus, gm_only=True),
    Rule(EndEffect, admit_end_effect, end_effect, gm_only=True),
    Rule(Defend, admit_defend, defend),
    Rule(Assist, admit_assist, assist),
)
