"""Folds for Narrative Stages."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.stages import MomentStarted, StageEnded, StageEvent
from events.chronicles_rpg.words import Stage
from projections.chronicles_rpg.state import RpgTable


def evolve(table: RpgTable, event: StageEvent) -> RpgTable:
    match event:
        case StageEnded():
            return _stage_ended(replace(table, foresight={}, hindsight=None), event.stage, event.last)
        case MomentStarted():
            return _moment_started(table, event)
        case _:
            assert_never(event)


def _stage_ended(table: RpgTable, stage: Stage, last: bool) -> RpgTable:
    if stage is Stage.CHRONICLE:
        return replace(table, ended=True)
    if stage is Stage.CHAPTER and not last:
        return replace(table, chapters_passed=table.chapters_passed + 1)
    if stage is Stage.SCENE:
        for sheet in table.sheets.values():
            if sheet.parry or sheet.boons:
                table = table.with_sheet(sheet.id, parry=None, boons=())
    return table


def _moment_started(table: RpgTable, event: MomentStarted) -> RpgTable:
    sheets = dict(table.sheets)
    for id_ in event.characters:
        sheet = sheets[id_]
        if sheet.lag or sheet.locked or sheet.last_item or sheet.boostable or sheet.saved:
            saved = sheet.saved and replace(sheet.saved, due=True)
            sheets[id_] = replace(sheet, lag=0, locked=False, last_item=None, boostable=None, saved=saved)
    combat = table.combat and replace(table.combat, refreshed=table.combat.refreshed + event.pools)
    if combat and event.turn:
        combat = replace(combat, turn=combat.turn + event.characters, acted=combat.acted + event.characters)
    return replace(table, sheets=sheets, combat=combat, foresight={}, hindsight=None)
