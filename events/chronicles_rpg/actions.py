"""An Action on its way from being declared to its Resolution."""

from typing import Annotated, Literal

from msgspec import Meta

from events.chronicles_rpg.content import Integration
from events.chronicles_rpg.sheets import SavedAction, Work
from events.chronicles_rpg.words import (
    USUAL_POTENCY,
    Boon,
    Reach,
    Result,
    Small,
    TagWord,
    TagWords,
    Talent,
    Tier,
    Timing,
)
from events.messages import Command, Event, Record, Rolling
from events.words import ADDED, ActNumber, Name, Word

ActionKind = Literal["roll", "intuition", "opposed", "short", "attack", "chance", "harm", "twist"]


class Reroll(Word):
    """Which die a +Reroll takes."""

    LOWEST = "lowest"
    HIGHEST = "highest"


class Choosing(Rolling, frozen=True, kw_only=True):
    """A command that picks one Dice Group to roll."""

    talent: Talent | None = None
    group: Annotated[
        Name | None, Meta(description="In place of a Talent: a Technique, an Impact, an item or an innate group.")
    ] = None
    tier: Tier = Tier.ORDINARY
    ascendant: Annotated[
        TagWord | None, Meta(description="A related Ascendant Tag, to roll Essence in place of the Talent.")
    ] = None


class Acting(Choosing, frozen=True, kw_only=True):
    """A command that takes an Action with a Roll."""

    timing: Annotated[Timing, Meta(description="`quick` and `instant` take a feature's boon, or the Narrator.")] = (
        Timing.ORDINARY
    )
    interrupts: Annotated[
        ActNumber | None, Meta(description="The pending Action that an Instant or Saved one precedes; the latest.")
    ] = None
    item: Annotated[Name | None, Meta(description="A wielded item that lends its Potency and Tags.")] = None
    tags: Annotated[
        TagWords, Meta(description="Tags of the Action, matched against Resistance and Vulnerability.")
    ] = ()
    benefit: Annotated[Name | None, Meta(description="A Familiarity benefit that applies.")] = None
    friction: Small = 0
    improvised: bool = False
    superior: Annotated[bool, Meta(description="GM: Superior Potency.")] = False
    extraordinary_required: Annotated[
        bool, Meta(description="Only an Extraordinary group will do, so it adds no Potency.")
    ] = False
    reroll: Annotated[
        Reroll | None, Meta(description="Which die a +Reroll takes; by default the one that helps most.")
    ] = None
    accept: Annotated[bool, Meta(description="GM: close the reaction window at once.")] = False


class Side(Record, frozen=True, kw_only=True):
    """One party to an Action."""

    character: str
    player: bool
    faces: Annotated[tuple[int, ...] | None, Meta(description="Null until they roll; empty if they do not.")] = None
    group: str | None = None
    tier: Tier = Tier.ORDINARY
    potency: int = USUAL_POTENCY
    superior: bool = False
    improvised: bool = False
    criticals: int = 0
    empowered: bool = False
    golden: bool = False


class Blow(Record, frozen=True, kw_only=True):
    """The Harm that an Action may deal to its last side."""

    amount: int = 1
    reach: Reach | None = None
    physical: bool = True
    called: Annotated[tuple[str, ...], Meta(description="The groups that the first points land on.")] = ()
    critical: int = 0
    negated: int = 0
    to_fortune: int = 0
    intercepted: bool = False
    strike: Annotated[bool, Meta(description="The target is a Goon, so `strike_die` decides, not Harm.")] = False
    strike_die: int | None = None


class Offer(Record, frozen=True):
    """The dice of a Leverage, until one is swapped in or all are declined."""

    character: str
    side: str
    faces: tuple[int, ...]


class Action(Record, frozen=True, kw_only=True):
    """Something that has not resolved yet. Its first side began it, unless it is plain Harm or a Twist."""

    roll: int
    kind: ActionKind
    sides: tuple[Side, ...]
    interrupts: int | None = None
    threshold: Annotated[int | None, Meta(description="Set for a Default Roll.")] = None
    opposition: Annotated[int, Meta(description="The Potency of a Challenge that nobody opposes.")] = USUAL_POTENCY
    contest: Annotated[bool, Meta(description="Nobody is defending, so ties are rolled again.")] = False
    reroll: Reroll | None = None
    tags: tuple[str, ...] = ()
    text: str | None = None
    blow: Blow | None = None
    work: Work | None = None
    integration: Integration | None = None
    forces: Annotated[Result | None, Meta(description="What a Twist makes of the Action that it interrupts.")] = None
    waiting: Annotated[
        tuple[str, ...] | None, Meta(description="Who has yet to react or pass, once the window is open.")
    ] = None
    fell: Annotated[tuple[Side, ...], Meta(description="The sides as they stood when the window first opened.")] = ()
    offer: Offer | None = None
    leveraged: Annotated[dict[str, str], Meta(description="Who has Leveraged which side.")] = {}
    fated: Annotated[tuple[str, ...], Meta(description="The sides that a Fate has been spent for.")] = ()

    def side_of(self, character: str) -> Side | None:
        return next((side for side in self.sides if side.character == character), None)


class SaveAction(Command, frozen=True, tag="chronicles_rpg.save_action"):
    """Skip an Action, to take it any time until your next Moment ends."""

    character: Name


class Pass(Command, frozen=True, tag="chronicles_rpg.pass"):
    """Let a pending Action go on without you, or decline to swap a Leverage die."""

    roll: ActNumber
    character: Name


class CloseWindow(Command, frozen=True, tag="chronicles_rpg.close_window"):
    """GM: resolve a pending Action now, after anything that interrupts it. Missing defences take their default."""

    roll: Annotated[ActNumber | None, Meta(description="By default the latest.")] = None
    outcome: Annotated[Result | None, Meta(description="Overrule the dice.")] = None
    harm: Annotated[Small | None, Meta(description="Overrule the Harm of a hit.")] = None


class ActionTaken(Event, frozen=True, tag="chronicles_rpg.action_taken"):
    """Someone took an Action: their Friction and unspent Criticals are gone, and their Lag is now `lag`."""

    character: str
    timing: Timing
    lag: int
    roll: int | None = None
    item: str | None = None
    boons: Annotated[tuple[Boon, ...], Meta(description="The boons that it used up.")] = ()
    attack: bool = False
    friction: Annotated[
        int, ADDED, Meta(description="Friction that stays, since it came after a secret Roll was made.")
    ] = 0


class ActionDeclared(Event, frozen=True, tag="chronicles_rpg.action_declared"):
    """Something began that has yet to resolve."""

    action: Action


class Rolled(Event, frozen=True, tag="chronicles_rpg.rolled"):
    """One side of an Action rolled its dice."""

    roll: int
    character: str
    group: str
    tier: Tier
    faces: tuple[int, ...]
    potency: int
    superior: bool
    criticals: int


class DiceChanged(Event, frozen=True, tag="chronicles_rpg.dice_changed"):
    """The dice of `character` in a pending Action are now `faces`."""

    roll: int
    character: str
    faces: tuple[int, ...]
    cause: Literal["potency", "fate", "leverage", "parry", "empower", "plot", "tie"]


class WindowOpened(Event, frozen=True, tag="chronicles_rpg.window_opened"):
    """These characters could react."""

    roll: int
    waiting: tuple[str, ...]


class Passed(Event, frozen=True, tag="chronicles_rpg.passed"):
    """Someone chose not to react, or not to swap a die."""

    roll: int
    character: str


class RollSettled(Event, frozen=True, tag="chronicles_rpg.roll_settled"):
    """An Action resolved. `outcome` is that of the character who began it."""

    roll: int
    character: str
    kind: ActionKind
    outcome: Result
    faces: tuple[int, ...]
    total: int
    winner: str | None
    overruled: bool
    friction: Annotated[
        int | None, ADDED, Meta(description="For a secret Roll: the Friction on the sheet, which its reveal uses up.")
    ] = None
    threshold: Annotated[
        int | None, ADDED, Meta(description="For an open Default Roll, from version 2: the lowest face that passed.")
    ] = None
    strike: Annotated[bool, ADDED, Meta(description="From version 2: it was an attack on a Goon.")] = False


class ActionLapsed(Event, frozen=True, tag="chronicles_rpg.action_lapsed"):
    """An Action lost its actor or its target. What was paid for it stays spent."""

    roll: int
    character: Annotated[str | None, ADDED, Meta(description="Who began it, from version 2.")] = None
    kind: Annotated[ActionKind | None, ADDED] = None


class DiceHeld(Event, frozen=True, tag="chronicles_rpg.dice_held"):
    """Dice that a pending Action may come to need fell face down. Only the Narrator sees them, by their labels."""

    roll: int
    faces: dict[str, tuple[int, ...]]
    picks: dict[str, str]


class HeldDiceShown(Event, frozen=True, tag="chronicles_rpg.held_dice_shown"):
    """The dice in the next event are the ones that act `roll` drew under `label`."""

    discloses = True

    roll: int
    label: str


# This has a type of its own, since a verifier expects the dice of any `.rolled` event to be drawn in the same act.
class DiceEntered(Rolled, frozen=True, tag="chronicles_rpg.dice_entered"):
    """The other side's physical dice fell, as the command's `opposing_dice` gave them."""


class TurnedUp(Rolled, frozen=True, tag="chronicles_rpg.turned_up"):
    """One side of an Action turned up the dice that an earlier act drew face down for it."""


class Locked(Event, frozen=True, tag="chronicles_rpg.locked"):
    """Someone can take no Action until their next Moment."""

    character: str


class ActionSaved(Event, frozen=True, tag="chronicles_rpg.action_saved"):
    """Someone is holding an Action."""

    character: str
    saved: SavedAction


class SavedActionExpired(Event, frozen=True, tag="chronicles_rpg.saved_action_expired"):
    """A Saved Action went unused."""

    character: str


ActionEvent = (
    ActionTaken
    | ActionDeclared
    | Rolled
    | DiceChanged
    | WindowOpened
    | Passed
    | RollSettled
    | ActionLapsed
    | DiceHeld
    | HeldDiceShown
    | DiceEntered
    | TurnedUp
    | Locked
    | ActionSaved
    | SavedActionExpired
)
