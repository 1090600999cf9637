"""Where a game stands, who plays next, and the act that a decision becomes."""

from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act, Via
from events.dice import Draw
from events.messages import Command, Event, visibility_of
from events.words import Role, Visibility
from projections.table import Table
from service.engine.history import History
from service.rules.asking import Asker
from service.rules.dice import Seeds
from service.rules.ruleset import AnyRuleset


class Position(NamedTuple):
    """A game at its head. A copy of a game has no seeds until its first act of its own."""

    history: History
    table: Table
    hash: bytes
    seeds: Seeds | None


class Author(NamedTuple):
    """Who plays an act, and by what means. With no member, it is the server itself."""

    member: str | None
    via: Via
    idempotency_key: str | None = None

    def asker(self, table: Table) -> Asker:
        return Asker(self.member, Role.GM if self.member is None else table.members[self.member].role)


class Decision(NamedTuple):
    command: Command
    events: tuple[Event, ...]
    draws: tuple[Draw, ...]
    # The state with the events folded in.
    table: Table


def act_of(before: Table, decision: Decision, author: Author, time: str) -> Act:
    return Act(
        number=before.at + 1,
        time=time,
        member=author.member,
        via=author.via,
        session=decision.table.session or before.session,
        visibility=visibility_of(decision.command),
        command=decision.command,
        events=decision.events,
        draws=decision.draws,
    )


def table_after(ruleset: AnyRuleset, before: Table, decision: Decision, act: Act) -> Table:
    if act.visibility is Visibility.PUBLIC:
        return replace(decision.table, at=act.number)
    held: Table = ruleset.projection.fold(before, act)
    return held
