"""Ways to change a Roll: Leverage, Empowering, Fates, Criticals and Plot Dice."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.actions import Choosing
from events.chronicles_rpg.legends import Payment
from events.chronicles_rpg.words import Sentence, TagWord
from events.messages import Command, Event, Rolling
from events.words import ActNumber, Face, Name, Word


class PlotEffect(Word):
    """What a Plot Die is spent on."""

    REPLACE = "replace"
    ACTION = "action"
    NEGATE = "negate"
    ADD_DIE = "add_die"
    FEATURE = "feature"


class Through(Word):
    """What lets someone Leverage."""

    SQUAD = "squad"
    FEATURE = "feature"
    SAVED = "saved"
    PLOT = "plot"
    NARRATOR = "narrator"


class Leverage(Choosing, frozen=True, tag="chronicles_rpg.leverage"):
    """Roll your dice, in order to swap one into someone else's pending Roll."""

    roll: ActNumber
    character: Name
    side: Annotated[Name | None, Meta(description="Whose dice; by default the first side that rolled.")] = None
    through: Annotated[Through | None, Meta(description="What allows it; by default the cheapest that you have.")] = (
        None
    )


class SwapDie(Command, frozen=True, tag="chronicles_rpg.swap_die"):
    """Finish a Leverage: one of your faces takes the place of one of theirs."""

    roll: ActNumber
    give: Face
    take: Face


class Empower(Rolling, frozen=True, tag="chronicles_rpg.empower"):
    """For 1 Spotlight (Story), reroll your failing Roll or make your passing one a Golden Opportunity."""

    roll: ActNumber
    character: Name
    tag: Annotated[
        TagWord | None, Meta(description="The related Awakened or Ascendant Tag; needed if there is a choice.")
    ] = None
    pay: Payment = Payment()


class DefineOpportunity(Command, frozen=True, tag="chronicles_rpg.define_opportunity"):
    """GM: say what a Golden Opportunity is."""

    roll: ActNumber
    text: Sentence | None = None


class SpendFate(Command, frozen=True, tag="chronicles_rpg.spend_fate"):
    """Replace one die of a pending Action that concerns you with a Fate."""

    roll: ActNumber
    character: Name
    fate: Face
    side: Annotated[
        Name | None, Meta(description="Whose die; by default yours. A Struck Goon's is the die that neutralises it.")
    ] = None
    replace: Annotated[Face | None, Meta(description="By default your worst face, or an opponent's best.")] = None


class MakeCritical(Command, frozen=True, tag="chronicles_rpg.make_critical"):
    """Give up a Fate, so that its face counts as a Critical for the rest of the Story."""

    character: Name
    fate: Face


class SpendCritical(Command, frozen=True, tag="chronicles_rpg.spend_critical"):
    """Spend a Critical on a Critical Benefit or, with none named, on 1 more Harm for your pending attack."""

    character: Name
    roll: ActNumber | None = None
    benefit: Name | None = None
    target: Annotated[Name | None, Meta(description="Who takes the Benefit's Friction.")] = None


class UsePlotDie(Command, frozen=True, tag="chronicles_rpg.use_plot_die"):
    """GM: spend one of a Narrator Character's Plot Dice."""

    character: Name
    number: Face
    effect: PlotEffect
    roll: Annotated[
        ActNumber | None, Meta(description="The pending Action to change; by default the latest that involves them.")
    ] = None
    side: Annotated[Name | None, Meta(description="For `replace`: whose die; by default their own.")] = None
    replace: Annotated[
        Face | None, Meta(description="For `replace`: by default their worst face, or an opponent's best.")
    ] = None
    feature: Name | None = None


class Leveraged(Event, frozen=True, tag="chronicles_rpg.leveraged"):
    """Someone rolled to Leverage a side."""

    roll: int
    character: str
    side: str
    group: str
    faces: tuple[int, ...]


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


class FateSpent(Event, frozen=True, tag="chronicles_rpg.fate_spent"):
    """A Fate was spent for the side `camp` of a pending Action or, with no `roll`, to make its number Critical."""

    character: str
    fate: int
    roll: int | None
    camp: str | None


class CriticalSpent(Event, frozen=True, tag="chronicles_rpg.critical_spent"):
    """A Critical was spent: on Harm for the attack `roll`, or on a Benefit."""

    character: str
    roll: int | None


class FrictionAdded(Event, frozen=True, tag="chronicles_rpg.friction_added"):
    """Someone's next Action has this much more Friction."""

    character: str
    amount: int


class PlotDiceRolled(Event, frozen=True, tag="chronicles_rpg.plot_dice_rolled"):
    """A Narrator Character has new Plot Dice numbers, which only the GM sees."""

    discloses = True
    character: str
    numbers: tuple[int | None, ...]


class PlotDieUsed(Event, frozen=True, tag="chronicles_rpg.plot_die_used"):
    """A Plot Die was spent, and its number shown."""

    character: str
    number: int
    effect: PlotEffect
    roll: int | None


ReactionEvent = (
    Leveraged
    | Empowered
    | OpportunityEarned
    | OpportunityDefined
    | FateSpent
    | CriticalSpent
    | FrictionAdded
    | PlotDiceRolled
    | PlotDieUsed
)
