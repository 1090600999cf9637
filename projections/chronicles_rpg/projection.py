"""ChroniclesRPG's events, each with its fold and its narration."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from events.chronicles_rpg.actions import ActionDeclared, ActionEvent, RollSettled
from events.chronicles_rpg.challenges import ChallengeEvent
from events.chronicles_rpg.characters import CharacterEvent
from events.chronicles_rpg.deeds import DeedEvent
from events.chronicles_rpg.edits import OverrideEvent
from events.chronicles_rpg.harm import Defeated, Harmed, HarmEvent
from events.chronicles_rpg.legends import LegendEvent
from events.chronicles_rpg.lore import LoreEvent
from events.chronicles_rpg.reactions import ReactionEvent
from events.chronicles_rpg.stages import StageEvent
from events.chronicles_rpg.tags import TagEvent
from events.chronicles_rpg.words import Result
from events.chronicles_rpg.work import WorkEvent
from events.messages import Event
from projections.chronicles_rpg.bounds import broken_bounds
from projections.chronicles_rpg.facts import facts_in
from projections.chronicles_rpg.fold_actions import fold_actions, fold_challenges, fold_harm, fold_reactions
from projections.chronicles_rpg.fold_deeds import fold_deeds, note_concerned
from projections.chronicles_rpg.fold_legends import fold_legends
from projections.chronicles_rpg.fold_sheets import fold_characters, fold_lore, fold_overrides, fold_tags, fold_work
from projections.chronicles_rpg.fold_stages import fold_stages
from projections.chronicles_rpg.narrate_play import tell_action, tell_challenge, tell_deed, tell_harm, tell_reaction
from projections.chronicles_rpg.narrate_world import (
    tell_character,
    tell_legend,
    tell_lore,
    tell_override,
    tell_stage,
    tell_tag,
    tell_work,
)
from projections.chronicles_rpg.narration.changes import tell_changes
from projections.chronicles_rpg.prompts import open_prompts
from projections.chronicles_rpg.state import RpgTable
from projections.chronicles_rpg.views import RpgView, redacted_command, redacted_event, view_of
from projections.chronicles_rpg.wording import name_in
from projections.projection import Projection


class _Topic(NamedTuple):
    fold: Callable[[RpgTable, Any], RpgTable]
    tell: Callable[[RpgView, Any], str | None]


_TOPICS: dict[type[Event], _Topic] = {
    event: _Topic(fold, tell)
    for union, fold, tell in (
        (CharacterEvent, fold_characters, tell_character),
        (OverrideEvent, fold_overrides, tell_override),
        (LegendEvent, fold_legends, tell_legend),
        (StageEvent, fold_stages, tell_stage),
        (ActionEvent, fold_actions, tell_action),
        (ChallengeEvent, fold_challenges, tell_challenge),
        (HarmEvent, fold_harm, tell_harm),
        (ReactionEvent, fold_reactions, tell_reaction),
        (DeedEvent, fold_deeds, tell_deed),
        (WorkEvent, fold_work, tell_work),
        (TagEvent, fold_tags, tell_tag),
        (LoreEvent, fold_lore, tell_lore),
    )
    for event in get_args(union)
}
EVENTS = tuple(_TOPICS)


def _evolve(table: RpgTable, event: Event) -> RpgTable:
    table = _TOPICS[type(event)].fold(table, event)
    return note_concerned(table, event) if table.foresight else table


def _narrate(view: RpgView, events: Sequence[Event]) -> Iterator[str]:
    for at, event in enumerate(events):
        if told := _TOPICS[type(event)].tell(view, event):
            yield told
        elif isinstance(event, ActionDeclared) and event is events[-1]:
            # A preview stops here, just short of the dice.
            yield f"{name_in(view, event.action.sides[0].character)} is about to roll."
        hit = isinstance(event, RollSettled) and event.kind == "attack" and event.outcome is Result.SUCCESS
        if hit and not any(isinstance(later, Harmed | Defeated) for later in events[at:]):
            yield "It does no Harm."


PROJECTION = Projection(
    ruleset="chronicles_rpg",
    fold_version=2,
    character_fields=("character", "enemy", "target", "payer", "id"),
    blank=RpgTable(),
    view_type=RpgView,
    evolve=_evolve,
    out_of_bounds=broken_bounds,
    view=view_of,
    prompts=open_prompts,
    redact_command=redacted_command,
    redact_event=redacted_event,
    secret_content=frozenset({"lore"}),
    narrate=_narrate,
    narrate_change=tell_changes,
    facts=facts_in,
)
