"""Plot Dice: numbers that the Narrator keeps hidden, and spends to make a character matter."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, DiceChanged
from events.chronicles_rpg.plot_dice import PlotDieUsed, PlotEffect, UsePlotDie
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import MOST_DICE
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.reactions import camp_of
from projections.chronicles_rpg.mechanics.verdicts import face_to_replace, harm_coming, succeeding
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import require_undefeated
from service.rules.chronicles_rpg.mechanics.reacting import (
    die_replaced,
    require_face,
    require_unturned,
    side_with_dice,
    standing,
)
from service.rules.chronicles_rpg.mechanics.window import latest, open_to_change, pending
from service.rules.chronicles_rpg.spotlight import use_feature
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_use_plot_die(table: RpgTable, command: UsePlotDie, asker: Asker) -> UsePlotDie:
    sheet = table.named(command.character)
    require_undefeated(table, sheet)
    held = table.plot.get(sheet.id, ())
    if command.number not in held:
        raise Refusal("no_such_plot_die", f"{sheet.name} has no Plot Die of {command.number}. Left: {listed(held)}.")
    resolved = UsePlotDie(sheet.id, command.number, command.effect)
    if command.effect in (PlotEffect.ACTION, PlotEffect.FEATURE):
        # A free Action or a feature needs no pending Action, so a ruling that takes that away raises no objection.
        during = pending(table, command.roll).roll if command.roll and not asker.vouched else latest(table)
        resolved = replace(resolved, roll=during)
        if command.effect is PlotEffect.ACTION:
            return resolved
        asked = command.feature or next(iter(sheet.plot_features), "")
        return replace(resolved, feature=find_id(sheet.plot_features, asked, "Plot Feature", f"that {sheet.name} has"))
    action = open_to_change(table, command.roll or latest(table, sheet.id), asker)
    resolved = replace(resolved, roll=action.roll, stood=standing(table, succeeding(action)))
    if camp_of(action, sheet.id) is None:
        raise Refusal("not_involved", f"Act {action.roll} does not involve {sheet.name}.")
    if command.effect is PlotEffect.NEGATE:
        if not harm_coming(table, action, sheet.id):
            raise Refusal("no_harm_coming", f"{sheet.name} has no Harm to cancel.")
    elif command.effect is PlotEffect.ADD_DIE:
        _room_for_die(action, sheet)
    else:
        side = side_with_dice(action, table.named(command.side).id if command.side else sheet.id)
        face = command.replace or face_to_replace(action, side, side.character == sheet.id)
        require_face(side, face)
        return replace(resolved, side=side.character, replace=face)
    return resolved


def use_plot_die(table: RpgTable, command: UsePlotDie, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    require_undefeated(table, sheet)
    effects = _effects(table, sheet, command, context)
    yield PlotDieUsed(sheet.id, command.number, command.effect, command.roll)
    yield from effects


def _effects(table: RpgTable, sheet: Sheet, command: UsePlotDie, context: Context[RpgTable]) -> Iterable[Event]:
    if command.effect is PlotEffect.ACTION:
        return ()
    if command.effect is PlotEffect.FEATURE:
        return use_feature(context, sheet.id, by_id(sheet.plot_features, command.feature or "", "Plot Feature"))
    action = pending(table, command.roll)
    require_unturned(command.stood, succeeding(action))
    if command.effect is PlotEffect.NEGATE:
        if not harm_coming(table, action, sheet.id):
            raise Moot("no_harm_coming", f"{sheet.name} has no Harm to cancel.")
        return ()
    if command.effect is PlotEffect.REPLACE:
        return [die_replaced(action, command.side or sheet.id, command.replace or 1, command.number, "plot")]
    faces = _room_for_die(action, sheet)
    return [DiceChanged(action.roll, sheet.id, faces + context.dice.roll("added", 1), "plot")]


def _room_for_die(action: Action, sheet: Sheet) -> tuple[int, ...]:
    faces = side_with_dice(action, sheet.id).faces or ()
    if len(faces) >= MOST_DICE:
        raise Moot("group_full", f"A Roll has {MOST_DICE} dice at most.")
    return faces


RULES = (Rule(UsePlotDie, admit_use_plot_die, use_plot_die, gm_only=True),)
