"""ChroniclesRPG's events, each with its fold and its narration."""

from collections.abc import Iterator, Sequence

from events.chronicles_rpg.actions import ActionDeclared, ActionEvent, DiceChanged, Rolled, RollSettled
from events.chronicles_rpg.attacks import AttackEvent, StrikeRolled
from events.chronicles_rpg.calls import CallEvent
from events.chronicles_rpg.challenges import ChallengeEvent
from events.chronicles_rpg.characters import CharacterEvent
from events.chronicles_rpg.deeds import DeedEvent
from events.chronicles_rpg.details import DetailEvent
from events.chronicles_rpg.edits import EditEvent
from events.chronicles_rpg.empowering import EmpoweringEvent
from events.chronicles_rpg.fates import FateEvent
from events.chronicles_rpg.fights import FightEvent
from events.chronicles_rpg.glimpses import GlimpseEvent
from events.chronicles_rpg.harm import Defeated, Harmed, HarmEvent
from events.chronicles_rpg.items import ItemEvent
from events.chronicles_rpg.legends import LegendEvent
from events.chronicles_rpg.leverage import LeverageEvent
from events.chronicles_rpg.lore import LoreEvent
from events.chronicles_rpg.plot_dice import PlotDieEvent
from events.chronicles_rpg.spotlight import SpotlightEvent
from events.chronicles_rpg.squads import SquadEvent
from events.chronicles_rpg.stages import StageEvent
from events.chronicles_rpg.tags import TagEvent
from events.chronicles_rpg.words import Result
from events.chronicles_rpg.work import WorkEvent
from events.messages import Event
from projections.chronicles_rpg import folds, narration
from projections.chronicles_rpg.bounds import out_of_bounds
from projections.chronicles_rpg.facts import command_facts, facts
from projections.chronicles_rpg.highlights import highlights
from projections.chronicles_rpg.narration.changes import narrate_change
from projections.chronicles_rpg.prompts import prompts
from projections.chronicles_rpg.redaction import redact_command, redact_event
from projections.chronicles_rpg.state import RpgTable
from projections.chronicles_rpg.views import RpgView, view
from projections.chronicles_rpg.wording import name_in, showing
from projections.lines import Line, Sentence
from projections.projection import Projection
from projections.topics import Topic, Topics

TOPICS: Topics[RpgTable, RpgView] = Topics(
    Topic(CharacterEvent, folds.characters.evolve, narration.characters.narrate),
    Topic(ItemEvent, folds.items.evolve, narration.items.narrate),
    Topic(EditEvent, folds.edits.evolve, narration.edits.narrate),
    Topic(LegendEvent, folds.legends.evolve, narration.legends.narrate),
    Topic(SpotlightEvent, folds.spotlight.evolve, narration.spotlight.narrate),
    Topic(StageEvent, folds.stages.evolve, narration.stages.narrate),
    Topic(FightEvent, folds.fights.evolve, narration.fights.narrate),
    Topic(SquadEvent, folds.squads.evolve, narration.squads.narrate),
    Topic(ActionEvent, folds.actions.evolve, narration.actions.narrate),
    Topic(CallEvent, folds.calls.evolve, narration.calls.narrate),
    Topic(ChallengeEvent, folds.challenges.evolve, narration.challenges.narrate),
    Topic(AttackEvent, folds.attacks.evolve, narration.attacks.narrate),
    Topic(HarmEvent, folds.harm.evolve, narration.harm.narrate),
    Topic(LeverageEvent, folds.leverage.evolve, narration.leverage.narrate),
    Topic(EmpoweringEvent, folds.empowering.evolve, narration.empowering.narrate),
    Topic(FateEvent, folds.fates.evolve, narration.fates.narrate),
    Topic(PlotDieEvent, folds.plot_dice.evolve, narration.plot_dice.narrate),
    Topic(DeedEvent, folds.deeds.evolve, narration.deeds.narrate),
    Topic(GlimpseEvent, folds.glimpses.evolve, narration.glimpses.narrate),
    Topic(WorkEvent, folds.work.evolve, narration.work.narrate),
    Topic(DetailEvent, folds.details.evolve, narration.details.narrate),
    Topic(TagEvent, folds.tags.evolve, narration.tags.narrate),
    Topic(LoreEvent, folds.lore.evolve, narration.lore.narrate),
)


def evolve(table: RpgTable, event: Event) -> RpgTable:
    table = TOPICS.evolve(table, event)
    return folds.glimpses.note_concerned(table, event) if table.foresight else table


def narrate(view: RpgView, events: Sequence[Event]) -> Iterator[Sentence]:
    """Each event's own words, and those for what did not follow it."""
    events = narration.actions.lapses_named(events)
    for at, event in enumerate(events):
        told = list(TOPICS.narrate(view, [event]))
        if isinstance(event, Rolled | DiceChanged):
            threshold = narration.actions.threshold_in(view, events, event.roll)
            told = [showing(one.label or "", event.faces, threshold, one.text) for one in told if isinstance(one, Line)]
        yield from told
        if not told and isinstance(event, ActionDeclared) and event is events[-1]:
            # A preview stops here, just short of the dice.
            yield f"{name_in(view, event.action.sides[0].character)} is about to roll."
        if isinstance(event, RollSettled) and _harmless_hit(event, events[at:]):
            struck = event.strike or any(isinstance(one, StrikeRolled) and one.roll == event.roll for one in events)
            yield "The Goon stays up." if struck else "It does no Harm."


def _harmless_hit(settled: RollSettled, later: Sequence[Event]) -> bool:
    hit = settled.kind == "attack" and settled.outcome is Result.SUCCESS
    return hit and not any(isinstance(event, Harmed | Defeated) for event in later)


PROJECTION = Projection(
    ruleset="chronicles_rpg",
    fold_version=2,
    character_fields=("character", "target", "side", "by", "winner", "camp", "before", "id"),
    blank=RpgTable(),
    view_type=RpgView,
    evolve=evolve,
    out_of_bounds=out_of_bounds,
    view=view,
    prompts=prompts,
    redact_command=redact_command,
    redact_event=redact_event,
    secret_content=frozenset({"lore"}),
    narrate=narrate,
    narrate_change=narrate_change,
    facts=facts,
    command_facts=command_facts,
    highlights=highlights,
)
