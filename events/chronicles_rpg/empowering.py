"""Empowering a Roll, and Golden Opportunities."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.spotlight import Payment
from events.chronicles_rpg.words import Sentence, Stood, TagWord
from events.messages import Command, Event, Rolling
from events.words import ActNumber, Name


class Empower(Rolling, frozen=True, tag="chronicles_rpg.empower"):
    """For 1 Spotlight (Story), reroll your failing Roll or make your passing one a Golden Opportunity."""

    roll: ActNumber
    character: Name
    tag: Annotated[
        TagWord | None, Meta(description="The related Awakened or Ascendant Tag; needed if there is a choice.")
    ] = None
    pay: Payment = Payment()
    stood: Stood = None


class DefineOpportunity(Command, frozen=True, tag="chronicles_rpg.define_opportunity"):
    """GM: say what a Golden Opportunity is."""

    roll: ActNumber
    text: Sentence | None = None


class Empowered(Event, frozen=True, tag="chronicles_rpg.empowered"):
    """A Roll was Empowered."""

    roll: int
    character: str
    tag: str
    golden: bool


class OpportunityEarned(Event, frozen=True, tag="chronicles_rpg.opportunity_earned"):
    """An Empowered success stood, and waits for the Narrator's words."""

    roll: int
    character: str


class OpportunityDefined(Event, frozen=True, tag="chronicles_rpg.opportunity_defined"):
    """The Narrator said what a Golden Opportunity is, in the log or out of it."""

    roll: int
    character: str
    text: str | None


EmpoweringEvent = Empowered | OpportunityEarned | OpportunityDefined
