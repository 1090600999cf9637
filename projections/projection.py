"""What a ruleset provides in order to be folded and shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Generic, TypeVar, cast, get_args

from msgspec.structs import replace

from events.act import Act
from events.characters import Prepared
from events.codec import encode
from events.dice_rolls import DiceRolled
from events.messages import Command, Event
from events.words import Role, Visibility
from projections.facts import Fact
from projections.highlights import Highlight
from projections.lines import NO_NAMES, Names, Sentence
from projections.requests import request_prompts
from projections.sheets import sheet_changes
from projections.table import CommonEvent, Seat, Secret, Table, evolve
from projections.views import Prompt, View, Viewer, remembered

T = TypeVar("T", bound=Table)
V = TypeVar("V", bound=View)

COMMON_EVENTS = frozenset(get_args(CommonEvent))


@dataclass(frozen=True, kw_only=True)
class Projection(Generic[T, V]):
    """Where a function takes a command or events, they are the ruleset's own, never the table-wide ones."""

    ruleset: str
    # Raise it whenever the state's shape, a fold, a view, a fact or narration changes: it keys snapshots, read models
    # and search indexes.
    fold_version: int = 1
    blank: T
    view_type: type[V]
    # Holds no rules and never refuses.
    evolve: Callable[[T, Any], T]
    # Keeps a `dice_rolled` in the state, for later commands to name. It is given secret rolls too, which are in
    # `table.secrets` until they are revealed, so what it keeps must stay out of the view.
    keep_roll: Callable[[T, DiceRolled], T] = lambda table, event: table
    # Each bound that the state breaks, in words. Play and rulings must never give it anything to say.
    out_of_bounds: Callable[[T], Iterable[str]] = lambda table: ()
    view: Callable[[T, Viewer], V]
    prompts: Callable[[T, Viewer], Iterable[Prompt]] = lambda table, viewer: ()
    # For anyone but a GM, given the state after the act: the same object, a copy that says less, or None.
    redact_command: Callable[[T, Any, Viewer], Command | None] = lambda table, command, viewer: command
    redact_event: Callable[[T, Any, Viewer], Event | None] = lambda table, event, viewer: event
    # The kinds of content that only the GM sees.
    secret_content: frozenset[str] = frozenset()
    # Sentences for redacted events, given the view after the act.
    narrate: Callable[[V, Sequence[Any]], Iterable[Sentence]]
    # Sentences for what a ruling changes between two views. Prompts, settings and sessions are told elsewhere.
    narrate_change: Callable[[V, V], Iterable[Sentence]] = sheet_changes
    # What one event contributes to analytics, given the state just before it.
    facts: Callable[[T, Any], Iterable[Fact]] = lambda table, event: ()
    # What a command contributes that its events do not say, given the state before the act and the act's events.
    command_facts: Callable[[T, Any, Sequence[Any]], Iterable[Fact]] = lambda table, command, events: ()
    # What a GM would want to hear had changed, among one act's redacted events, given the view after the act.
    highlights: Callable[[V, Sequence[Any]], Iterable[Highlight]] = lambda view, events: ()
    # The fields of its commands and events that hold a character's id. The first is for whoever acts.
    character_fields: tuple[str, ...] = ("character",)

    def actor_in(self, message: Command | Event | None) -> str | None:
        """The id of the character that a command or event is chiefly about."""
        named = getattr(message, self.character_fields[0], None) if self.character_fields else None
        return named if isinstance(named, str) else None

    def step(self, table: T, event: Event, number: int) -> T:
        if type(event) is DiceRolled:
            return self.keep_roll(table, event)
        if type(event) in COMMON_EVENTS:
            return evolve(table, cast("CommonEvent", event), number)
        return self.evolve(table, event)

    def fold(self, table: T, act: Act) -> T:
        if act.visibility is not Visibility.PUBLIC and act.events:
            # A secret act changes nothing until it is revealed, so no view can betray it.
            fingerprint = sha256(encode((act.command, act.events))).digest()[:12]
            prepared = act.command if isinstance(act.events[0], Prepared) else None
            for event in act.events:
                table = self.keep_roll(table, event) if isinstance(event, DiceRolled) else table
            secret = Secret(act.member, act.visibility, fingerprint, prepared)
            return replace(table, at=act.number, secrets=table.secrets | {act.number: secret})
        for event in act.events:
            table = self.step(table, event, act.number) if type(event) in COMMON_EVENTS else self.evolve(table, event)
        return replace(table, at=act.number)

    def open_prompts(self, table: T, viewer: Viewer, names: Names = NO_NAMES) -> tuple[Prompt, ...]:
        own = tuple(self.prompts(table, viewer))
        return (*own, *request_prompts(table, self.view(table, viewer), viewer, names)) if table.requests else own

    def show(self, table: T, viewer: Viewer, names: Names = NO_NAMES) -> V:
        return replace(
            self.view(table, viewer),
            ruleset=self.ruleset,
            at=table.at,
            rules_version=table.rules_version,
            seed=table.seed,
            session=table.session,
            members=_roles(table.members),
            settings=table.settings,
            prompts=self.open_prompts(table, viewer, names),
        )


AnyProjection = Projection[Any, Any]


@remembered
def _roles(members: dict[str, Seat]) -> dict[str, Role]:
    return {member: seat.role for member, seat in members.items()}
