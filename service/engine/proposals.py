"""From a command to the act that would follow the head. Nothing is written here."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec.structs import replace

from events.act import Act, Via
from events.chain import ORIGIN, SALT_BYTES, link_to
from events.codec import encode
from events.common import RetiredSeeds, Reveal, SeedsCommitted
from events.dice import Draw, commitment
from events.membership import CreateGame, GameCreated, MemberAdded
from events.messages import Command, Event, visibility_of
from events.refusals import Refusal
from events.rulings import Rewind, Ruling
from events.words import Document, Role, Visibility
from projections.prose import counted
from projections.showing.acts import Entry, Step
from projections.showing.redaction import redact
from projections.table import Table
from projections.views import SPECTATOR
from service.engine.history import History
from service.engine.rulings.admission import admit_ruling
from service.engine.rulings.rebase import Rebase
from service.rules.asking import Asker
from service.rules.common import changed_content, changed_settings
from service.rules.deciding import admit, context_for, decide
from service.rules.dice import Seeds
from service.rules.ruleset import AnyRuleset

SEED_BYTES = 32
FIRST_GM = "gm"

Entropy = Callable[[int], bytes]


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


class Proposal(NamedTuple):
    step: Step
    new_seeds: Seeds | None

    def position(self, before: Position) -> Position:
        return Position(before.history, self.step.after, self.step.entry.link.hash, self.new_seeds or before.seeds)


class Decision(NamedTuple):
    command: Command
    events: tuple[Event, ...]
    draws: tuple[Draw, ...]
    # The state with the events folded in.
    table: Table


def propose_game(
    history: History, name: str, settings: Document, content: Document, entropy: Entropy = os.urandom
) -> Proposal:
    ruleset = history.ruleset
    blank = ruleset.projection.blank
    settings, content = changed_settings(blank.settings, settings), changed_content(ruleset.starter_content, content)
    events = (GameCreated(ruleset.id, name, settings, content), MemberAdded(FIRST_GM, Role.GM))
    table = blank
    for event in events:
        table = ruleset.projection.step(table, event, 1)
    decision = Decision(CreateGame(ruleset.id, name), events, (), table)
    return _proposal(Position(history, blank, ORIGIN, None), decision, Author(FIRST_GM, "key"), entropy)


async def propose(position: Position, command: Command, author: Author, entropy: Entropy = os.urandom) -> Proposal:
    ruleset, table = position.history.ruleset, position.table
    asker = author.asker(table)
    if isinstance(command, Ruling):
        return _proposal(position, await plan_ruling(position, command, asker, strictly=True), author, entropy)
    resolved, table, earlier = admit(ruleset, table, command, asker)
    context = context_for(ruleset, table, resolved, author.member, position.seeds)
    if isinstance(resolved, Reveal):
        context.quoted = await position.history.quoted_by(resolved, table, table.at)
    decide(ruleset, resolved, context)
    decision = Decision(resolved, (*earlier, *context.events), tuple(context.dice.draws), context.now)
    return _proposal(position, decision, author, entropy)


async def plan_ruling(position: Position, ruling: Ruling, asker: Asker, *, strictly: bool) -> Decision:
    """Work a ruling out in full. `strictly` refuses one that breaks later acts without saying `cascade`."""
    history, table = position.history, position.table
    assert position.seeds is not None
    ruling, window = await admit_ruling(history, table.at, ruling, asker)
    ruling, ruled, after = await Rebase(history, window, ruling, asker, position.seeds).run(table.sessions_started)
    if strictly and ruled.broken and not (isinstance(ruling, Rewind) or ruling.cascade):
        first = ruled.broken[0]
        detail = (
            f"This would break {counted(len(ruled.broken), 'later act')}, starting with act {first.act}: {first.detail}"
            " Add `cascade` to retract them too."
        )
        raise Refusal("ruling_breaks_acts", detail, broken=ruled.broken)
    return Decision(ruling, (ruled,), (), history.ruleset.projection.step(after, ruled, table.at + 1))


def act_of(before: Table, decision: Decision, author: Author) -> Act:
    return Act(
        number=before.at + 1,
        time=datetime.now(UTC).isoformat(timespec="milliseconds")[:-6] + "Z",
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


def _proposal(position: Position, decision: Decision, author: Author, entropy: Entropy) -> Proposal:
    ruleset, before = position.history.ruleset, position.table
    seeds = None
    if decision.command.rotates_seeds:
        seeds = Seeds(before.at + 1, entropy(SEED_BYTES), entropy(SEED_BYTES))
        old = position.seeds
        retired = RetiredSeeds(old.act, old.open.hex(), old.secret.hex()) if old else None
        committed = SeedsCommitted(commitment(seeds.open), commitment(seeds.secret), retired)
        table = ruleset.projection.step(decision.table, committed, seeds.act)
        decision = decision._replace(events=(*decision.events, committed), table=table)
    act = act_of(before, decision, author)
    after = table_after(ruleset, before, decision, act)

    whole = encode(act)
    # The log cannot be mended, so nothing enters it that could not be read back.
    ruleset.codec.read_act(whole)
    public = redact(ruleset.projection, after, act, SPECTATOR)
    open_part, sealed = (whole, b"") if public is act else (encode(public), whole)
    link = link_to(position.hash, open_part, sealed, entropy(SALT_BYTES))
    return Proposal(Step(Entry(act, link, author.idempotency_key), act, before, after), seeds)
