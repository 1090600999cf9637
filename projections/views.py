"""What a member is shown: who is looking, the state as they see it, and the prompts in it."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Literal, TypeVar, TypeVarTuple

from msgspec import Meta

from events.common import Settings
from events.messages import AnyCommand, Record
from events.words import Role

Parts = TypeVarTuple("Parts")
A = TypeVar("A")
R = TypeVar("R")

REMEMBERED = 2048


class Viewer(Record, frozen=True):
    member: str | None
    role: Role

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    def sees_secrets_of(self, owner: str | None) -> bool:
        return self.is_gm or (self.role is Role.PLAYER and self.member == owner)


SPECTATOR = Viewer(None, Role.SPECTATOR)
ANY_GM = Viewer(None, Role.GM)


class Input(Record, frozen=True):
    """What an option needs before it can be played: a value for one field of its command."""

    field: str
    label: str
    kind: Literal["text", "number"] = "text"


class Option(Record, frozen=True):
    """One way to answer a prompt. Play its `command`, or `answer` with its id."""

    id: str
    label: str
    command: AnyCommand
    default: Annotated[bool, Meta(description="Whether moving on takes this option.")] = False
    input: Input | None = None


class Prompt(Record, frozen=True, kw_only=True):
    """A decision that the game is waiting for."""

    id: str
    kind: str
    character: str | None
    members: Annotated[tuple[str, ...], Meta(description="Who is being asked.")]
    text: str
    options: tuple[Option, ...]


class View(Record, frozen=True, kw_only=True):
    """A ruleset's view adds `sheets`, and any `debts`, `combat` or more that it has. These are filled in for it."""

    ruleset: str = ""
    at: Annotated[int, Meta(description="The number of the last act that this state includes.")] = 0
    rules_version: Annotated[int, Meta(description="The version of the rules that it is played by.")] = 1
    seed: Annotated[int, Meta(description="The act that committed to the live seeds. Send it with `entropy`.")] = 0
    session: int | None = None
    members: dict[str, Role] = {}
    settings: Settings = Settings()
    prompts: tuple[Prompt, ...] = ()


def remembered(build: Callable[[*Parts], R]) -> Callable[[*Parts], R]:
    """Give the same object again for the very same arguments.

    States share whatever an act left alone. Views built through this share it too, and a patch skips it at a glance.
    """
    memory: dict[tuple[int, ...], tuple[object, R]] = {}

    @wraps(build)
    def recall(*parts: *Parts) -> R:
        key = tuple(map(id, parts))
        if (known := memory.get(key)) is None:
            if len(memory) >= REMEMBERED:
                memory.clear()
            # Holding the arguments keeps their ids from being used again.
            known = memory[key] = (parts, build(*parts))
        return known[1]

    return recall


def remembered_once(build: Callable[[A], R]) -> Callable[[A], R]:
    """As `remembered`, for the latest argument alone. Whole states are too large to keep by the thousand."""
    latest: tuple[A, R] | None = None

    @wraps(build)
    def recall(argument: A) -> R:
        nonlocal latest
        if (known := latest) is None or known[0] is not argument:
            known = latest = (argument, build(argument))
        return known[1]

    return recall


def character_name(view: View, character: str) -> str:
    """One who has left the game goes by their id."""
    sheet = getattr(view, "sheets", {}).get(character)
    return str(sheet.name) if sheet else character
