"""Folds for stages, turns and Squads."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicles_rpg.stages import (
    FatesRolled,
    FightEnded,
    FightJoined,
    FightLeft,
    FightStarted,
    MomentStarted,
    RoundStarted,
    SquadJoined,
    SquadLeft,
    StageEnded,
    StageEvent,
    TurnEnded,
)
from events.chronicles_rpg.words import Stage
from projections.chronicles_rpg.state import Combat, RpgTable, less_all


def fold_stages(table: RpgTable, event: StageEvent) -> RpgTable:
    match event:
        case StageEnded():
            return _stage_ended(replace(table, foresight={}, hindsight=None), event.stage, event.last)
        case MomentStarted():
            return _moment_started(table, event)
        case FatesRolled():
            return table.with_sheet(event.character, fates=event.fates, glimpses=event.glimpses, critical_faces=(6,))
        case FightStarted():
            return replace(table, combat=Combat(event.fight, 1, event.order))
        case FightJoined():
            return _with_combat(table, order=event.order)
        case FightLeft():
            assert table.combat is not None
            order, turn = less_all(table.combat.order, event.character), less_all(table.combat.turn, event.character)
            return _with_combat(table, order=order, turn=turn)
        case TurnEnded():
            assert table.combat is not None
            return _with_combat(table, turn=less_all(table.combat.turn, *event.characters))
        case RoundStarted():
            return _with_combat(table, round=event.round, turn=(), acted=(), refreshed=())
        case FightEnded():
            return replace(table, combat=None)
        case SquadJoined():
            return table.with_sheet(event.character, squad=event.squad, leaving_squad=False)
        case SquadLeft():
            return table.with_sheet(
                event.character, squad=event.squad if event.pending else None, leaving_squad=event.pending
            )
        case _:
            assert_never(event)


def _with_combat(table: RpgTable, **values: object) -> RpgTable:
    assert table.combat is not None
    return replace(table, combat=replace(table.combat, **values))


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
