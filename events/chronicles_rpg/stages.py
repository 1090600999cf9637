"""Narrative Stages, from the Moment to the Chronicle."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.words import Stage
from events.messages import Command, Event


class EndStage(Command, frozen=True, tag="chronicles_rpg.end_stage"):
    """GM: end a stage and every smaller one. While turns are taken, ending the Moment ends the round."""

    stage: Stage


class StageEnded(Event, frozen=True, tag="chronicles_rpg.stage_ended"):
    """A Scene, a Story, a Chapter or the Chronicle ended. If `last`, no other follows it."""

    stage: Stage
    last: bool


class MomentStarted(Event, frozen=True, tag="chronicles_rpg.moment_started"):
    """These characters began a Moment, free of Lag and locks. With `turn`, it is now their turn."""

    characters: tuple[str, ...]
    turn: bool
    pools: Annotated[
        tuple[str | None, ...], Meta(description="The Legends (null for Surge) whose Moment Refresh this brings.")
    ]


StageEvent = StageEnded | MomentStarted
