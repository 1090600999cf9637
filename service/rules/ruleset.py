"""The boundary between the referee and a game's rules."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from events.codec import Codec
from events.common import Content, ContentDefined, Revealed, SessionEnded, SessionStarted, SettingsChanged
from events.messages import Command, Event
from events.reading import shape
from events.upcasting import Upcasts
from events.words import Document
from projections.projection import Projection
from projections.table import Table
from projections.views import Viewer
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.offers import Offer
from service.rules.previews import Preview

T = TypeVar("T", bound=Table)
C = TypeVar("C", bound=Command)
L = TypeVar("L", bound=Content)

Occasion = SessionStarted | SessionEnded | SettingsChanged | ContentDefined | Revealed

BOT_GM = "gm"
BOT_PLAYERS = ("ana", "ben", "cai", "dee")


@dataclass(frozen=True)
class Rule(Generic[T, C]):
    """How one command is played."""

    command: type[C]
    # May it be played now? Gives the resolved command, which must itself pass this check in the same state.
    admit: Callable[[T, C, Asker], C]
    # What happens? Rulings run it on states where `admit` would refuse: it stops quantities at their bounds, and
    # raises only `Moot` or `Broken`. Once `admit` has passed, it does not refuse after a draw or a disclosure.
    decide: Callable[[T, C, Context[T]], Iterable[Event]]
    # The pool and odds of a resolved command that rolls, as the asker may know them. Entered dice are counted by it.
    forecast: Callable[[T, C, Asker], Preview | None] | None = None
    gm_only: bool = False


class Move(NamedTuple):
    member: str
    command: Command


def no_bot(table: Table, rng: Random, thorough: bool) -> Iterator[Move]:
    return iter(())


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[T]):
    """A game's rules. A small game gives `name`, `projection`, `rules` and `events`, and leaves the rest."""

    name: str
    summary: str = ""
    # Raise it with any change to what live play admits or decides, and keep the old rule for `table.rules_version`.
    version: int = 1
    projection: Projection[T, Any]
    rules: Sequence[Rule[T, Any]]
    events: Sequence[type[Event]]
    # For each retired command or event, its present form. The old type is still read, but never seen by other code.
    upcasts: Upcasts = field(default_factory=dict)
    # What each of its own refusal codes means, by HTTP status and then by code.
    refusals: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    starter_content: Content = field(default_factory=Content)
    preview_type: type[Preview] = Preview
    # The next default to take before this command (which may be table-wide, and not yet resolved), as a resolved
    # command; or None. It is asked again after each one.
    moving_on: Callable[[T, Command], Command | None] = lambda table, command: None
    # What follows from a table-wide event, given the state after it.
    react: Callable[[T, Occasion, Context[T]], Iterable[Event]] = lambda table, occasion, context: ()
    # What the viewer might have this character do, or with None, do for the whole game. It may use only what they
    # see. Prompts' options are listed without it. By default, `plain_offers` of all of its commands.
    offers: Callable[[T, Viewer, str | None], Iterable[Offer]] | None = None
    # Moves for the bot's table, best first; the first that is admitted gets played. The flag asks for rare ones too.
    bot: Callable[[T, Random, bool], Iterator[Move]] = no_bot
    sample_name: str = "A sample game"

    def __post_init__(self) -> None:
        # With no starter content, a game starts with the empty library of its own kind.
        if type(self.starter_content) is Content and isinstance(self.projection.blank, Table):
            object.__setattr__(self, "starter_content", self.projection.blank.content)

    @property
    def id(self) -> str:
        return self.projection.ruleset

    @cached_property
    def codec(self) -> Codec:
        return Codec([rule.command for rule in self.rules], self.events, self.upcasts)

    @cached_property
    def rule_for(self) -> dict[type[Command], Rule[T, Any]]:
        return {rule.command: rule for rule in self.rules}


AnyRuleset = Ruleset[Any]


def starter_content(package: str, kind: type[L]) -> L:
    """Every TOML file in a package's `content` folder, read as one library."""
    document: Document = {}
    for file in sorted((files(package) / "content").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                document.setdefault(section, {}).update(entries)
    return shape(document, kind)


def declared_refusals(package: str) -> dict[int, dict[str, str]]:
    """A package's `refusals.toml`: a table for each status, with a line for each code."""
    declared = tomllib.loads((files(package) / "refusals.toml").read_text(encoding="utf-8"))
    return {int(status): codes for status, codes in declared.items()}
