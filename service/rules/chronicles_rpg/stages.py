"""Ending a stage ends every smaller one, smallest first, and each brings its Refresh."""

from collections.abc import Iterator

from events.chronicles_rpg.actions import SavedActionExpired
from events.chronicles_rpg.fights import FightEnded
from events.chronicles_rpg.harm import Healed
from events.chronicles_rpg.legends import ResourceSpent
from events.chronicles_rpg.stages import EndStage, StageEnded
from events.chronicles_rpg.words import Stage, Talent
from events.messages import Event
from events.refusals import Moot
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.chronicles_rpg.fates import roll_fates
from service.rules.chronicles_rpg.fights import end_round
from service.rules.chronicles_rpg.mechanics.moments import every_pool, start_moments
from service.rules.chronicles_rpg.spotlight import refresh_pools, resize_seal
from service.rules.chronicles_rpg.tags import expire_tags
from service.rules.context import Context
from service.rules.ruleset import Rule


def _require_unfinished(table: RpgTable) -> None:
    if table.ended:
        raise Moot("chronicle_over", "The Chronicle is over.")


def admit_end_stage(table: RpgTable, command: EndStage, asker: Asker) -> EndStage:
    _require_unfinished(table)
    return command


def end_stage(table: RpgTable, command: EndStage, context: Context[RpgTable]) -> Iterator[Event]:
    _require_unfinished(table)
    if command.stage is Stage.MOMENT:
        yield from (
            end_round(table, command, context)
            if table.combat
            else start_moments(context, list(table.sheets), every_pool(table))
        )
        return
    final_chapter = table.last_chapter is not None and table.chapter >= table.last_chapter
    largest = Stage.CHRONICLE if command.stage is Stage.CHAPTER and final_chapter else command.stage
    if table.combat:
        yield FightEnded(table.combat.id, table.combat.round)
    yield from refresh_pools(context, every_pool(table), Stage.MOMENT)
    yield from (SavedActionExpired(sheet.id) for sheet in table.sheets.values() if sheet.saved)
    for stage in list(Stage)[1 : largest.rank + 1]:
        yield StageEnded(stage, last=largest is Stage.CHRONICLE)
        yield from refresh_pools(context, every_pool(table), stage)
        yield from expire_tags(context, table.sheets, stage)
        if stage is Stage.CHAPTER:
            yield from _chapter_ends(context, table.chapter)
    if largest is not Stage.CHRONICLE:
        if largest is not Stage.SCENE:
            yield from _story_begins(context)
        yield from start_moments(context, list(table.sheets), ())


def _chapter_ends(context: Context[RpgTable], chapter: int) -> Iterator[Event]:
    table = context.now
    for owner, legend in table.legends.items():
        for id_, seal in legend.seals.items():
            yield from resize_seal(context, owner, id_, seal.amount - 1)
        if table.settings.deeds_refill and legend.deeds_spent > 0:
            yield ResourceSpent(owner, None, "deed", -_refilled(table, legend.deeds_spent, chapter), "refill")
    if table.settings.deeds_refill and table.twists_spent > 0:
        yield ResourceSpent(None, None, "twist", -_refilled(table, table.twists_spent, chapter), "refill")


def _refilled(table: RpgTable, spent: int, chapter: int) -> int:
    """What was spent beyond the Chapter's own stock is owed from the next Chapter's."""
    return min(spent, chapter) if table.rules_version >= 2 else spent


def _story_begins(context: Context[RpgTable]) -> Iterator[Event]:
    for sheet in context.now.sheets.values():
        if sheet.is_pc:
            harm = {talent.value: sheet.groups[talent].harm for talent in (Talent.FORTUNE, Talent.INTUITION)}
            if any(harm.values()):
                yield Healed(sheet.id, {talent: amount for talent, amount in harm.items() if amount})
            yield roll_fates(context, sheet.id)


RULES = (Rule(EndStage, admit_end_stage, end_stage, gm_only=True),)
