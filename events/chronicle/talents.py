"""Talents on a hero's sheet."""

from events.chronicle.content import Talent
from events.chronicle.words import Useful, Who
from events.messages import Command, Event
from events.words import Name


class UseTalent(Command, frozen=True, tag="chronicle.use_talent"):
    """Use a quick talent, on yourself or on `target`. A rolled talent goes in its roll's `talent` instead."""

    character: Who
    talent: Name
    target: Who | None = None
    useful: Useful = None


class GiveTalent(Command, frozen=True, tag="chronicle.give_talent"):
    """GM: give a hero a talent for nothing, or make ready one that they have spent."""

    character: Who
    talent: Name | Talent


class RemoveTalent(Command, frozen=True, tag="chronicle.remove_talent"):
    """GM: take a talent off a sheet."""

    character: Who
    talent: Name


class TalentGained(Event, frozen=True, tag="chronicle.talent_gained"):
    """A hero has this talent, ready for use."""

    character: str
    talent: str
    rules: Talent


class TalentLost(Event, frozen=True, tag="chronicle.talent_lost"):
    """A talent left a sheet."""

    character: str
    talent: str
    name: str


class TalentUsed(Event, frozen=True, tag="chronicle.talent_used"):
    """A hero used a talent. If it is now `spent`, it waits to be readied."""

    character: str
    talent: str
    name: str
    spent: bool
    target: str | None = None


class TalentReadied(Event, frozen=True, tag="chronicle.talent_readied"):
    """A spent talent can be used again."""

    character: str
    talent: str
    name: str


TalentEvent = TalentGained | TalentLost | TalentUsed | TalentReadied
