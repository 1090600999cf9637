"""What every command and event has in common."""

from abc import ABC
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import UNSET, Meta, Struct, UnsetType

from events.words import ActNumber, Face, Name, Visibility


class Record(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """An immutable value that refuses fields it does not know. It is in no cycle, so the collector passes it by."""


class Command(Record, frozen=True, tag_field="type"):
    """What a member asks for. It is stored resolved, with ids for names and every default written out."""

    # Creation, membership and seeds are outside the reach of rulings.
    permanent: ClassVar[bool] = False
    rotates_seeds: ClassVar[bool] = False

    @property
    def overwrites(self) -> tuple[str, ...]:
        """The places in the view, as JSON pointers, that this sets outright, whatever they held."""
        return ()


class Rolling(Command, frozen=True, kw_only=True):
    """A command that rolls a pool of its own."""

    # The fields that bring physical dice. An amendment that leaves one out keeps its faces.
    entered_fields: ClassVar[tuple[str, ...]] = ("dice",)

    nonce: Annotated[Name | None, Meta(description="Any text of yours, mixed into the server's dice.")] = None
    dice: Annotated[
        Annotated[tuple[Face, ...], Meta(max_length=200)] | None,
        Meta(description="The faces of physical dice, where `settings.entered_dice` allows them."),
    ] = None
    # These two are stored only where they are given, since an export that shows them is of a later version.
    entropy: (
        Annotated[Name | None, Meta(description="A fresh random string of yours, so that no host can choose the dice.")]
        | UnsetType
    ) = UNSET
    seed: Annotated[ActNumber | None, Meta(description="With `entropy`: the state's `seed`.")] | UnsetType = UNSET


class Event(Record, frozen=True, tag_field="type"):
    """A fact. It records the outcome, so that no later change to the rules alters it."""

    # True if this event, or what does or does not follow it, tells players something that was secret.
    # Previews stop short of it, and a player cannot undo the act that holds it.
    discloses: ClassVar[bool] = False
    # True if live play never gives it, so that no bot's game is expected to.
    only_in_rulings: ClassVar[bool] = False


if TYPE_CHECKING:
    AnyCommand = Command
    AnyEvent = Event
else:
    # Which commands and events exist depends on the game's ruleset. msgspec does not know these two classes, so
    # it hands a field of either type to the codec's hook, which does.

    class AnyCommand(ABC):  # noqa: B024
        """A command of the game's ruleset, inside something else."""

    class AnyEvent(ABC):  # noqa: B024
        """An event of the game's ruleset, inside something else."""

    AnyCommand.register(Command)
    AnyEvent.register(Event)


def type_of(message: Command | Event | type[Command] | type[Event]) -> str:
    return str(message.__struct_config__.tag)


def visibility_of(command: Command) -> Visibility:
    """Any command can be played in secret by having a `visibility` field."""
    return getattr(command, "visibility", Visibility.PUBLIC)


def entropy_of(command: Command | None) -> str | None:
    return (command.entropy or None) if isinstance(command, Rolling) else None
