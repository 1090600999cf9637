"""Squads, which share a Moment."""

from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event
from events.words import Id, Name


class JoinSquad(Command, frozen=True, tag="chronicles_rpg.join_squad"):
    """Share a Moment with everyone else in a Squad. Only a character's own player can agree to it."""

    character: Name
    squad: Annotated[Id, Meta(description="Any id. The Squad exists for as long as it has members.")]


class LeaveSquad(Command, frozen=True, tag="chronicles_rpg.leave_squad"):
    """Leave a Squad as the next Moment starts."""

    character: Name


class SquadJoined(Event, frozen=True, tag="chronicles_rpg.squad_joined"):
    """Someone joined a Squad."""

    character: str
    squad: str


class SquadLeft(Event, frozen=True, tag="chronicles_rpg.squad_left"):
    """Someone left a Squad or, while `pending`, will as their next Moment starts."""

    character: str
    squad: str
    pending: bool


SquadEvent = SquadJoined | SquadLeft
