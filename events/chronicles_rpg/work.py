"""Sustained Actions, and the Impacts that come of them."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicles_rpg.actions import Acting
from events.chronicles_rpg.sheets import Group, Work
from events.chronicles_rpg.spotlight import Payment
from events.chronicles_rpg.words import Purpose, Talent, TimeType
from events.messages import Command, Event
from events.words import Amount, Name, Positive


class StartWork(Acting, frozen=True, tag="chronicles_rpg.start_work"):
    """Begin a Sustained Action, with a Short Roll for its length. An Impact takes this command's `tags`."""

    character: Name
    purpose: Purpose = Purpose.TASK
    name: Annotated[Name | None, Meta(description="The task, or the new Impact or Technique.")] = None
    time: Annotated[TimeType | None, Meta(description="Required, except that recovery and Crisis have their own.")] = (
        None
    )
    impact: Annotated[Name | None, Meta(description="The Impact or Technique to enlarge, or the id of a new one.")] = (
        None
    )
    heals: Annotated[
        Annotated[tuple[Talent, ...], Meta(max_length=24)], Meta(description="For recovery: the points to heal first.")
    ] = ()


class WorkOn(Command, frozen=True, tag="chronicles_rpg.work_on"):
    """Give a Sustained Action one Action or one Moment. The Narrator records any other time."""

    character: Name
    work: Annotated[Name | None, Meta(description="Needed if there are several.")] = None
    amount: Annotated[Positive | None, Meta(description="GM: how much time; by default all that is left.")] = None
    time: Annotated[TimeType | None, Meta(description="GM: the unit of `amount`; by default the work's own.")] = None


class RushWork(Command, frozen=True, tag="chronicles_rpg.rush_work"):
    """Seal 10 Spotlight to finish a Sustained Action now, and serve its time afterwards."""

    character: Name
    work: Name | None = None


class EditWork(Command, frozen=True, tag="chronicles_rpg.edit_work"):
    """Abandon a Sustained Action or, for the Narrator, change its length."""

    character: Name
    work: Name | None = None
    length: Annotated[Amount, Meta(description="0 abandons it.")] = 0


class BoostImpact(Command, frozen=True, tag="chronicles_rpg.boost_impact"):
    """Pay 1 Spotlight (Chapter) for a second die on the Impact that has just gained one."""

    character: Name
    pay: Payment = Payment()


class WorkStarted(Event, frozen=True, tag="chronicles_rpg.work_started"):
    """A Sustained Action has its length."""

    character: str
    id: str
    work: Work


class WorkChanged(Event, frozen=True, tag="chronicles_rpg.work_changed"):
    """A Sustained Action was worked on, rushed or given another length."""

    character: str
    id: str
    work: Work


class WorkEnded(Event, frozen=True, tag="chronicles_rpg.work_ended"):
    """A Sustained Action is over."""

    character: str
    id: str
    name: str
    how: Literal["finished", "served", "abandoned"]


class ImpactGrew(Event, frozen=True, tag="chronicles_rpg.impact_grew"):
    """An Impact or a Technique was made, or gained a die."""

    character: str
    impact: str
    group: Group
    boostable: bool


WorkEvent = WorkStarted | WorkChanged | WorkEnded | ImpactGrew
