"""Folds for events that change sheets."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.chronicles_rpg.characters import (
    CharacterCreated,
    CharacterEvent,
    CharacterRemoved,
    EnemyAdded,
    ItemGained,
    ItemLost,
    ItemWielded,
)
from events.chronicles_rpg.edits import ChronicleEdited, LegendEdited, OverrideEvent, SheetEdited
from events.chronicles_rpg.lore import LoreEvent, LoreRecalled, LoreWritten
from events.chronicles_rpg.sheets import Group
from events.chronicles_rpg.tags import PresenceChecked, TagAdded, TagEvent, TagRemoved, TagsSuppressed
from events.chronicles_rpg.words import Kind
from events.chronicles_rpg.work import DetailChanged, ImpactGrew, WorkChanged, WorkEnded, WorkEvent, WorkStarted
from projections.chronicles_rpg.state import Recall, RpgTable, less_all, less_one
from projections.table import without


def fold_characters(table: RpgTable, event: CharacterEvent) -> RpgTable:
    match event:
        case CharacterCreated() | EnemyAdded():
            return replace(table, sheets=table.sheets | {event.character: event.sheet})
        case CharacterRemoved():
            return _removed(table, event.character)
        case ItemGained():
            return with_groups(table, event.character, {event.item: event.group})
        case ItemLost():
            sheet = table.sheets[event.character]
            boostable = None if sheet.boostable == event.item else sheet.boostable
            return table.with_sheet(sheet.id, groups=without(sheet.groups, event.item), boostable=boostable)
        case ItemWielded():
            item = replace(table.sheets[event.character].groups[event.item], wielded=event.wielded)
            return with_groups(table, event.character, {event.item: item})
        case _:
            assert_never(event)


def with_groups(table: RpgTable, character: str, groups: dict[str, Group]) -> RpgTable:
    return table.with_sheet(character, groups=table.sheets[character].groups | groups)


def _removed(table: RpgTable, character: str) -> RpgTable:
    for action in table.actions.values():
        if action.offer and action.offer.character == character:
            table = table.with_action(action.roll, offer=None)
        elif action.waiting and character in action.waiting:
            table = table.with_action(action.roll, waiting=less_all(action.waiting, character))
    return replace(
        table,
        sheets=without(table.sheets, character),
        plot=without(table.plot, character),
        recalls=without(table.recalls, character),
        calls={id_: call for id_, call in table.calls.items() if call.character != character},
        opportunities={roll: who for roll, who in table.opportunities.items() if who != character},
        foresight={},
        hindsight=None,
    )


def fold_overrides(table: RpgTable, event: OverrideEvent) -> RpgTable:
    match event:
        case SheetEdited():
            values = {field: value for field, value in asdict(event.values).items() if value is not None}
            if "owner" in values:
                values["kind"] = Kind.PC
            return with_groups(table, event.character, event.groups).with_sheet(event.character, **values)
        case LegendEdited():
            legend = table.legend(event.legend)
            return table.with_legend(
                event.legend,
                chapters_spent=legend.chapters_spent - event.chapters,
                deeds_spent=legend.deeds_spent - event.deeds,
                familiarity_spent=legend.familiarity_spent - event.familiarity,
                extra_spotlight=legend.extra_spotlight + event.max_spotlight,
                purse=event.purse,
            )
        case ChronicleEdited():
            return replace(
                table,
                chapters_passed=table.chapters_passed + event.chapter,
                twists_spent=table.twists_spent - event.twists,
                extra_surge=table.extra_surge + event.max_surge,
                last_chapter=event.last_chapter,
                ended=event.ended,
                surge=event.purse,
            )
        case _:
            assert_never(event)


def fold_work(table: RpgTable, event: WorkEvent) -> RpgTable:
    sheet = table.sheets[event.character]
    match event:
        case WorkStarted() | WorkChanged():
            return table.with_sheet(sheet.id, works=sheet.works | {event.id: event.work})
        case WorkEnded():
            return table.with_sheet(sheet.id, works=without(sheet.works, event.id))
        case ImpactGrew():
            groups = sheet.groups | {event.impact: event.group}
            return table.with_sheet(sheet.id, groups=groups, boostable=event.impact if event.boostable else None)
        case DetailChanged():
            return table.with_sheet(sheet.id, details=sheet.details | {event.id: event.detail})
        case _:
            assert_never(event)


def fold_tags(table: RpgTable, event: TagEvent) -> RpgTable:
    sheet = table.sheets[event.character]
    match event:
        case TagAdded():
            return table.with_sheet(sheet.id, tags=(*sheet.tags, event.tag))
        case TagRemoved():
            return table.with_sheet(sheet.id, tags=less_one(sheet.tags, event.tag))
        case TagsSuppressed():
            return table.with_sheet(sheet.id, suppressed=event.tags)
        case PresenceChecked():
            return table
        case _:
            assert_never(event)


def fold_lore(table: RpgTable, event: LoreEvent) -> RpgTable:
    match event:
        case LoreWritten():
            others = {id_: lore for id_, lore in table.lore.items() if id_.partition(".")[0] != event.id}
            return replace(table, lore=others | event.entries)
        case LoreRecalled():
            own = table.recalls.get(event.character, {})
            # Kept in the order of learning, so that a fruitless try leaves no mark on what a player sees.
            own = without(own, str(event.lore)) | {str(event.lore): Recall(bool(event.faces), event.belief)}
            return replace(table, recalls=table.recalls | {event.character: own})
        case _:
            assert_never(event)
