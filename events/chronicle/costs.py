"""The cost of a Partial or a Miss, and the GM's way out of any prompt."""

from typing import Annotated

from msgspec import Meta

from events.chronicle.words import Line, RollNumber, RollOutcome, Small, Who
from events.messages import Command, Event, Record
from events.words import ADDED, Name

Bearer = Annotated[Name | None, Meta(description="Who bears it: the roller by default, or a helper.")]


class Cost(Record, frozen=True, kw_only=True):
    """One cost: something in the story, and whatever the server is to apply."""

    text: Line | None = None
    hp: Annotated[Small, Meta(description="Lost outright.")] = 0
    condition: Name | None = None
    enemy: Annotated[Who | None, Meta(description="An enemy who makes its ordinary move at once.")] = None

    def __post_init__(self) -> None:
        if not (self.text or self.hp or self.condition or self.enemy):
            raise ValueError("A cost needs `text`, `hp`, `condition` or `enemy`")


class OfferCosts(Command, frozen=True, tag="chronicle.offer_costs"):
    """GM: name a cost for a roll that fell short, or two to choose from. Offering again replaces them."""

    roll: RollNumber
    costs: Annotated[tuple[Cost, ...], Meta(min_length=1, max_length=2)]
    character: Bearer = None


class ChooseCost(Command, frozen=True, tag="chronicle.choose_cost"):
    """Take the first or the second cost on offer."""

    roll: RollNumber
    choice: Annotated[int, Meta(ge=1, le=2)] = 1
    character: Bearer = None
    picked: Annotated[
        Cost | None, Meta(description="Filled in by the server: the one of two that was taken."), ADDED
    ] = None


class Waive(Command, frozen=True, tag="chronicle.waive"):
    """GM: close a Defend, a called roll, a cost, a Price or a request for HP, with no effect."""

    prompt: Name
    reason: Line | None = None


class CostDue(Event, frozen=True, tag="chronicle.cost_due"):
    """A roll fell short, so the GM may put a cost on the roller and the helpers, or on the `helpers_only`."""

    roll: int
    character: str
    outcome: RollOutcome
    helpers: tuple[str, ...]
    helpers_only: Annotated[bool, ADDED] = False


class CostsOffered(Event, frozen=True, tag="chronicle.costs_offered"):
    """The GM named these costs."""

    prompt: str
    roll: int
    character: str
    costs: tuple[Cost, ...]


class CostChosen(Event, frozen=True, tag="chronicle.cost_chosen"):
    """A hero took a cost. Its effects follow."""

    prompt: str
    character: str
    cost: Cost


class PromptClosed(Event, frozen=True, tag="chronicle.prompt_closed"):
    """A prompt of this `kind` closed with no effect."""

    prompt: str
    kind: str
    character: str
    reason: str | None = None


CostEvent = CostDue | CostsOffered | CostChosen | PromptClosed
