"""The Narrator may set any number. Each override is an event like any other."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from events.chronicles_rpg.edits import (
    ChronicleEdited,
    EditChronicle,
    EditLegend,
    EditSheet,
    GroupEdit,
    LegendEdited,
    SheetEdited,
    SheetValues,
)
from events.chronicles_rpg.plot_dice import PlotDiceRolled
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.spotlight import Purse
from events.chronicles_rpg.words import MOST_DICE, MOST_SMALL, GroupKind, Kind
from events.messages import Event
from events.refusals import Refusal
from projections.chronicles_rpg.mechanics.groups import most_harm
from projections.chronicles_rpg.mechanics.resources import BASE_SPOTLIGHT, full_purse
from projections.chronicles_rpg.state import RpgTable
from projections.chronicles_rpg.wording import dice_of
from projections.names import by_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, controlled, find_group
from service.rules.chronicles_rpg.mechanics.moments import roll_plot_dice
from service.rules.chronicles_rpg.tags import lapse_suppressions
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_edit_sheet(table: RpgTable, command: EditSheet, asker: Asker) -> EditSheet:
    sheet = controlled(table, command.character, asker)
    bare = EditSheet(command.character, reason=command.reason)
    if command == bare:
        raise bad_field("character", "The edit changes nothing. Give at least one value.")
    if replace(command, name=None, away=None) != bare:
        asker.require_gm("change anything on a sheet but its name, and whether the character is away")
    if command.away and any(action.side_of(sheet.id) for action in table.actions.values()):
        asker.require_gm("take a character away from an Action that has yet to resolve")
    if command.away and table.combat and sheet.id in table.combat.order:
        asker.require_gm("take a character away from a fight")
    if command.owner and not _has_talents(sheet):
        raise Refusal("not_a_player_character", f"{sheet.name} has no Talents, and cannot join a Legend.")
    if (command.plot or command.plot_dice) and (sheet.kind in (Kind.PC, Kind.GOON) or command.owner):
        raise Refusal("no_plot_dice", f"{sheet.name} cannot have Plot Dice.")
    if both := [field for field in command.adjust if getattr(command, field) is not None]:
        raise bad_field("adjust", f"`{both[0]}` is both set and adjusted.")
    groups = {find_group(sheet, asked): edit for asked, edit in command.groups.items()}
    for id_, edit in groups.items():
        _require_possible(sheet.groups[id_], edit)
    return replace(
        command, character=sheet.id, groups=groups, owner=command.owner and asker.owner_for(table, command.owner)
    )


def _has_talents(sheet: Sheet) -> bool:
    return any(group.kind is GroupKind.TALENT for group in sheet.groups.values())


def _require_possible(group: Group, edit: GroupEdit) -> None:
    edited = _edited(group, edit)
    if any(value not in (None, getattr(edited, field)) for field, value in asdict(edit).items()):
        detail = f"{group.name} cannot have those numbers. The nearest is {dice_of(edited)}."
        raise Refusal("impossible_group", detail)


def _edited(group: Group, edit: GroupEdit) -> Group:
    group = replace(group, **{field: value for field, value in asdict(edit).items() if value is not None})
    talent = group.kind is GroupKind.TALENT
    extraordinary = group.extraordinary if talent and group.dice == MOST_DICE else 0
    group = replace(group, dice=max(int(talent), group.dice), extraordinary=extraordinary)
    return replace(group, harm=min(group.harm, most_harm(group)))


def edit_sheet(table: RpgTable, command: EditSheet, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    values = {field: getattr(command, field) for field in SheetValues.__struct_fields__}
    for field, amount in command.adjust.items():
        values[field] = min(MOST_SMALL, max(0, getattr(sheet, field) + amount))
    if not _has_talents(sheet):
        values["owner"] = None
    groups = {}
    if (potency := values["potency"]) is not None:
        own = (GroupKind.TALENT, GroupKind.INNATE)
        groups = {
            id_: replace(group, potency=potency)
            for id_, group in sheet.groups.items()
            if group.kind in own and group.potency == sheet.potency
        }
    for id_, edit in command.groups.items():
        groups[id_] = _edited(groups.get(id_) or by_id(sheet.groups, id_, "Dice Group"), edit)
    yield SheetEdited(sheet.id, SheetValues(**values), groups, command.reason)
    if command.plot is not None:
        yield PlotDiceRolled(sheet.id, tuple(sorted(command.plot)))
    elif values["owner"]:
        yield from roll_plot_dice(context, context.now.sheets[sheet.id])
    yield from lapse_suppressions(context, sheet.id)


def _purse_after(purse: Purse, command: EditLegend | EditChronicle) -> Purse:
    spent, stolen = purse.spent | command.spent, purse.stolen | command.stolen
    return Purse(*({stage: amount for stage, amount in amounts.items() if amount} for amounts in (spent, stolen)))


def _step_to(wanted: int | None, now: int) -> int:
    return 0 if wanted is None else wanted - now


def admit_edit_legend(table: RpgTable, command: EditLegend, asker: Asker) -> EditLegend:
    if command.legend not in table.legends:
        asker.owner_for(table, command.legend)
    if command == EditLegend(command.legend, reason=command.reason):
        raise bad_field("legend", "The edit changes nothing. Give at least one value.")
    return command


def edit_legend(table: RpgTable, command: EditLegend, context: Context[RpgTable]) -> Iterator[Event]:
    legend = table.legend(command.legend)
    yield LegendEdited(
        command.legend,
        chapters=_step_to(command.chapters, table.chapter - legend.chapters_spent),
        deeds=_step_to(command.deeds, table.chapter - legend.deeds_spent),
        familiarity=_step_to(command.familiarity, table.chapter - legend.familiarity_spent),
        max_spotlight=_step_to(command.max_spotlight, BASE_SPOTLIGHT + table.chapter + legend.extra_spotlight),
        purse=_purse_after(legend.purse, command),
        reason=command.reason,
    )


def admit_edit_chronicle(table: RpgTable, command: EditChronicle, asker: Asker) -> EditChronicle:
    if command == EditChronicle(reason=command.reason):
        raise bad_field("chapter", "The edit changes nothing. Give at least one value.")
    return command


def edit_chronicle(table: RpgTable, command: EditChronicle, context: Context[RpgTable]) -> Iterator[Event]:
    chapter = _step_to(command.chapter, table.settings.starting_chapter + table.chapters_passed)
    then = replace(table, chapters_passed=table.chapters_passed + chapter)
    yield ChronicleEdited(
        chapter=chapter,
        twists=_step_to(command.twists, then.chapter - table.twists_spent),
        max_surge=_step_to(command.max_surge, full_purse(replace(then, extra_surge=0), None) + table.extra_surge),
        last_chapter=table.last_chapter if command.last_chapter is None else command.last_chapter or None,
        ended=table.ended if command.ended is None else command.ended,
        purse=_purse_after(table.surge, command),
        reason=command.reason,
    )


RULES = (
    Rule(EditSheet, admit_edit_sheet, edit_sheet),
    Rule(EditLegend, admit_edit_legend, edit_legend, gm_only=True),
    Rule(EditChronicle, admit_edit_chronicle, edit_chronicle, gm_only=True),
)
