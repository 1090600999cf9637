"""Talking people round."""

from typing import Annotated, Literal

from msgspec import Meta

from events.messages import Command, Event, Record
from events.pools import Overrules
from events.valoria.content import MIND, Difficulty
from events.valoria.rolls import MODERATE, Check, ExtraSkills
from events.words import Amount, Id, Name, Text

Rolls = Annotated[int, Meta(ge=1, le=100)]
Verdict = Literal["won", "lost", "dropped"]


class Persuade(Check, frozen=True, kw_only=True, tag="valoria.persuade"):
    """A social roll, on its own or towards a negotiation."""

    approach: Annotated[Name, Meta(description="Charm, Intimidate, Reason, or any other way of going about it.")]
    attribute: Name = MIND
    skill: Annotated[Name | None, Meta(description="By default, the skill named like the approach, if any.")] = None
    extra_skills: ExtraSkills = ()
    negotiation: Annotated[Name | None, Meta(description="The negotiation that this counts towards.")] = None
    difficulty: Annotated[Difficulty, Meta(description="In a negotiation, its difficulty is used.")] = MODERATE
    overrules: Overrules = False


class StartNegotiation(Command, frozen=True, kw_only=True, tag="valoria.start_negotiation"):
    """GM: set up a negotiation that takes several passed rolls to win."""

    name: Name
    id: Annotated[Id | None, Meta(description="By default, made from this act's number.")] = None
    difficulty: Difficulty = MODERATE
    passes_needed: Rolls = 2
    failure_limit: Annotated[Rolls | None, Meta(description="This many failed rolls lose it.")] = None


class EditNegotiation(Command, frozen=True, kw_only=True, tag="valoria.edit_negotiation"):
    """GM: set a negotiation's numbers."""

    negotiation: Name
    difficulty: Difficulty | None = None
    passes_needed: Rolls | None = None
    failure_limit: Rolls | None = None
    passes: Amount | None = None
    failures: Amount | None = None
    reason: Text | None = None

    @property
    def overwrites(self) -> tuple[str, ...]:
        counts = (name for name in ("passes", "failures") if getattr(self, name) is not None)
        return tuple(f"/negotiations/{self.negotiation}/{name}" for name in counts)


class EndNegotiation(Command, frozen=True, tag="valoria.end_negotiation"):
    """GM: drop a negotiation undecided."""

    negotiation: Name
    reason: Text | None = None


class Negotiation(Record, frozen=True, kw_only=True):
    """A negotiation under way. It counts rolls, not dice."""

    id: str
    name: str
    difficulty: int
    passes_needed: int
    failure_limit: int | None
    passes: int = 0
    failures: int = 0


class Approached(Event, frozen=True, tag="valoria.approached"):
    """A character tried an approach. The roll follows."""

    character: str
    approach: str


class NegotiationStarted(Event, frozen=True, tag="valoria.negotiation_started"):
    """A negotiation began."""

    negotiation: Negotiation


class NegotiationChanged(Event, frozen=True, tag="valoria.negotiation_changed"):
    """A roll, or the GM, brought a negotiation to this."""

    negotiation: Negotiation
    reason: str | None = None


class NegotiationEnded(Event, frozen=True, tag="valoria.negotiation_ended"):
    """A negotiation was won, lost or dropped."""

    negotiation: str
    name: str
    verdict: Verdict
    reason: str | None = None


SocialEvent = Approached | NegotiationStarted | NegotiationChanged | NegotiationEnded
