"""Fates and Criticals: faces kept for later, and faces that count for more."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action
from events.chronicles_rpg.attacks import StrikeRolled
from events.chronicles_rpg.fates import (
    CriticalSpent,
    FateSpent,
    FatesRolled,
    FrictionAdded,
    MakeCritical,
    SpendCritical,
    SpendFate,
)
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import Talent, Tier
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import dice_in, whole
from projections.chronicles_rpg.mechanics.reactions import camp_of, can_add_critical_harm, fate_allowed
from projections.chronicles_rpg.mechanics.verdicts import (
    NEUTRALISING_FACE,
    face_to_replace,
    succeeding,
    swapped,
    with_side,
)
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, missing_field, require_undefeated
from service.rules.chronicles_rpg.mechanics.reacting import (
    die_replaced,
    not_needed,
    require_face,
    require_unturned,
    side_with_dice,
    standing,
)
from service.rules.chronicles_rpg.mechanics.window import latest, open_to_change, pending
from service.rules.chronicles_rpg.spotlight import use_feature
from service.rules.context import Context
from service.rules.ruleset import Rule


def roll_fates(context: Context[RpgTable], character: str) -> FatesRolled:
    groups = context.now.sheets[character].groups
    fates = context.dice.roll(f"fates.{character}", whole(groups[Talent.FORTUNE]))
    intuition = groups[Talent.INTUITION]
    return FatesRolled(character, fates, dice_in(intuition, Tier.EXTRAORDINARY, intuition.harm))


def _require_fate(sheet: Sheet, fate: int) -> None:
    if fate not in sheet.fates:
        raise Refusal("no_such_fate", f"{sheet.name} has no Fate of {fate}. Fates left: {listed(sheet.fates)}.")


def _on_strike_die(action: Action, side: str | None) -> bool:
    return action.blow is not None and action.blow.strike_die is not None and side == action.sides[-1].character


def admit_spend_fate(table: RpgTable, command: SpendFate, asker: Asker) -> SpendFate:
    sheet = controlled(table, command.character, asker)
    action = open_to_change(table, command.roll, asker)
    _require_fate(sheet, command.fate)
    if (camp := camp_of(action, sheet.id)) is None:
        raise Refusal("not_involved", f"That Roll does not directly concern {sheet.name}.")
    if not fate_allowed(action, camp):
        raise Refusal("fate_already_spent", "A Fate has already been spent on this outcome.")
    command = replace(command, character=sheet.id, side=table.named(command.side).id if command.side else camp)
    if action.blow and _on_strike_die(action, command.side):
        command = replace(command, replace=action.blow.strike_die)
    else:
        side = side_with_dice(action, command.side)
        face = command.replace or face_to_replace(action, side, side.character == camp)
        require_face(side, face)
        command = replace(command, replace=face)
    stood = standing(table, succeeding(action))
    return replace(command, stood=stood, decisive=stood is not None and _decisive(action, command))


def _decisive(action: Action, command: SpendFate) -> bool:
    if action.blow and _on_strike_die(action, command.side):
        return ((action.blow.strike_die or 0) >= NEUTRALISING_FACE) != (command.fate >= NEUTRALISING_FACE)
    side = side_with_dice(action, command.side)
    sides = with_side(action, side.character, faces=swapped(side.faces or (), command.replace or 1, command.fate))
    return succeeding(replace(action, sides=sides)) != succeeding(action)


def spend_fate(table: RpgTable, command: SpendFate, context: Context[RpgTable]) -> Iterator[Event]:
    action, sheet = pending(table, command.roll), table.sheet(command.character)
    if (camp := camp_of(action, sheet.id)) is None:
        raise Moot("not_involved", f"That Roll does not directly concern {sheet.name}.")
    require_unturned(command.stood, succeeding(action))
    if command.decisive and not _decisive(action, command):
        raise not_needed()
    change: Event = StrikeRolled(action.roll, command.fate)
    if not _on_strike_die(action, command.side):
        change = die_replaced(action, command.side, command.replace or 1, command.fate, "fate")
    yield FateSpent(sheet.id, command.fate, action.roll, camp)
    yield change


def admit_make_critical(table: RpgTable, command: MakeCritical, asker: Asker) -> MakeCritical:
    sheet = controlled(table, command.character, asker)
    _require_fate(sheet, command.fate)
    if command.fate in sheet.critical_faces:
        raise Refusal("already_critical", f"A {command.fate} is already Critical for {sheet.name}.")
    return replace(command, character=sheet.id)


def make_critical(table: RpgTable, command: MakeCritical, context: Context[RpgTable]) -> Iterator[Event]:
    yield FateSpent(table.sheet(command.character).id, command.fate, None, None)


def admit_spend_critical(table: RpgTable, command: SpendCritical, asker: Asker) -> SpendCritical:
    sheet = controlled(table, command.character, asker)
    require_undefeated(table, sheet)
    if sheet.criticals == 0:
        raise Refusal("no_criticals", f"{sheet.name} has no Critical to spend.")
    if command.benefit is None:
        action = open_to_change(table, command.roll or latest(table, sheet.id), asker)
        if not can_add_critical_harm(action, sheet):
            raise Refusal("no_critical_harm", "Only the second and fourth Criticals of your own hit can add Harm.")
        return SpendCritical(sheet.id, action.roll)
    id_ = find_id(table.content.critical_benefits, command.benefit, "Critical Benefit")
    if not table.content.critical_benefits[id_].friction:
        return SpendCritical(sheet.id, benefit=id_)
    if command.target is None:
        raise missing_field("target", "who takes the Friction")
    return SpendCritical(sheet.id, benefit=id_, target=table.named(command.target).id)


def spend_critical(table: RpgTable, command: SpendCritical, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    require_undefeated(table, sheet)
    if command.benefit is None:
        action = pending(table, command.roll)
        if action.blow is None or action.blow.strike or not succeeding(action) or not action.side_of(sheet.id):
            raise Moot("no_critical_harm", f"Act {command.roll} is no hit that a Critical could add Harm to.")
        yield CriticalSpent(sheet.id, command.roll)
        return
    benefit = by_id(table.content.critical_benefits, command.benefit, "Critical Benefit")
    yield CriticalSpent(sheet.id, None)
    yield from use_feature(context, sheet.id, benefit)
    if command.target and benefit.friction:
        yield FrictionAdded(table.sheet(command.target).id, benefit.friction)


RULES = (
    Rule(SpendFate, admit_spend_fate, spend_fate),
    Rule(MakeCritical, admit_make_critical, make_critical),
    Rule(SpendCritical, admit_spend_critical, spend_critical),
)
