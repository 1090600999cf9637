"""The Narrator's moves for the whole game: turns, stages, Twists, calls and who is in the Scene."""

from collections.abc import Iterator

from events.chronicles_rpg.actions import CloseWindow
from events.chronicles_rpg.calls import CallRoll
from events.chronicles_rpg.characters import AddEnemy, RemoveCharacter
from events.chronicles_rpg.deeds import UseTwist
from events.chronicles_rpg.fights import EndFight, EndRound, JoinFight, StartFight
from events.chronicles_rpg.stages import EndStage
from events.chronicles_rpg.words import Category, Kind, Stage
from events.chronicles_rpg.work import WorkOn
from projections.chronicles_rpg.labels import brief, short_names
from projections.chronicles_rpg.mechanics.resources import MINUTES_IN
from projections.chronicles_rpg.state import RpgTable, active
from projections.chronicles_rpg.wording import time_left
from projections.views import Input
from service.rules.offers import Offer


def offers(table: RpgTable) -> Iterator[Offer]:
    if table.actions:
        yield Offer("Resolve the latest Action without waiting", CloseWindow())
    present = [sheet for sheet in table.sheets.values() if active(sheet) and sheet.kind is not Kind.OBJECT]
    if table.combat:
        for sheet in present:
            if sheet.id not in table.combat.order:
                yield Offer(f"Give {short_names(table.sheets)[sheet.id]} a turn in the fight", JoinFight(sheet.id))
        yield Offer("End the round", EndRound())
        yield Offer("End the fight", EndFight())
    else:
        if any(not sheet.is_pc for sheet in present):
            yield Offer("Start the fight", StartFight())
        yield from _between_fights(table)
    yield Offer("Play a Twist", UseTwist("A Twist"), Input("text", "What happens?"))


def _between_fights(table: RpgTable) -> Iterator[Offer]:
    for stage in (Stage.MOMENT, Stage.SCENE, Stage.STORY, Stage.CHAPTER):
        yield Offer(f"End the {stage.title()}", EndStage(stage))
    called = {call.character for call in table.calls.values()}
    for sheet in table.sheets.values():
        name = short_names(table.sheets)[sheet.id]
        if sheet.is_pc and active(sheet) and sheet.id not in called:
            for category in Category:
                yield Offer(f"Ask {name} to roll {category.title()}", CallRoll(sheet.id, category=category))
        for id_, work in sheet.works.items():
            if work.time in MINUTES_IN:
                yield Offer(f"Give {name} {time_left(work)} for {brief(work.name)}", WorkOn(sheet.id, id_))
        if sheet.defeated:
            yield Offer(f"Remove {name}", RemoveCharacter(sheet.id))
    for id_, creature in table.content.bestiary.items():
        yield Offer(f"Add {brief(creature.name)}", AddEnemy(id_))
