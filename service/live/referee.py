"""The referee runs a game one act at a time: decide, append durably, and only then tell anyone."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from events.common import RotateSeeds
from events.erasure import EraseText
from events.messages import Command
from events.refusals import Malformed, Refusal, Stale, Unavailable
from events.rulings import Ruling
from projections.prose import listed
from projections.showing.steps import Step
from projections.table import Table
from service.engine.accounts import accounted
from service.engine.decisions import Author
from service.engine.history import deserves_snapshot
from service.engine.proposals import Proposal, propose
from service.live.bus import Bus
from service.live.cache import LiveGame
from service.live.erasing import Erasing
from service.runtime.metrics import ACTS, RACES_LOST
from service.runtime.pacing import LONG_BYTES
from service.store.appending import Appender, insert, insert_seeds, row_of
from service.store.database import Database, Sql
from service.store.errors import MissingParent

MOST_TRIES = 200
LOCKED_SECONDS = 0.1

# Writes what must be stored together with an act, given the act's number.
Alongside = Callable[[Sql, int], Awaitable[None]]
# Work to do while Postgres commits a step. The step may yet be lost, so it must tell nobody and change nothing.
Meanwhile = Callable[[Step], None]


class Conditions(NamedTuple):
    """What a request says besides its command."""

    idempotency_key: str | None = None
    fingerprint: bytes | None = None
    expected_head: tuple[int, ...] | None = None


UNCONDITIONAL = Conditions()


def key_reused() -> Malformed:
    return Malformed("idempotency_key_reused", "This Idempotency-Key was first used with another body.")


class Referee:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._appender = Appender(database)
        self._bus = bus
        self._saving: set[asyncio.Task[None]] = set()

    async def play(
        self,
        game: LiveGame,
        author_at: Callable[[Table, str | None], Author],
        command: Command,
        conditions: Conditions = UNCONDITIONAL,
        alongside: Alongside | None = None,
        meanwhile: Meanwhile | None = None,
    ) -> Step:
        """`author_at` is asked on each state that is tried, since a credential can be revoked by any act."""
        erasing = Erasing(self._database, game, command) if isinstance(command, EraseText) else None
        if erasing:
            await erasing.read_ahead(lambda table: author_at(table, None))
        async with game.turn:
            for _ in range(MOST_TRIES):
                position, author, refusal = game.position, None, None
                try:
                    author = author_at(position.table, conditions.idempotency_key)
                    require_head(position.table.at, conditions.expected_head)
                    proposal = await (erasing.propose(author) if erasing else propose(position, command, author))
                except Unavailable:
                    raise
                except Refusal as refused:
                    refusal = refused
                else:
                    if game.spoilt_seeds == position.seeds and _may_roll(proposal.step):
                        await self._rotate_seeds(game)
                        continue
                    if await self._append(game, proposal, conditions.fingerprint, alongside, erasing, meanwhile):
                        return self._announce(game, proposal)
                # Another node may have moved the game on, and then a refusal is as stale as a lost race.
                if await game.catch_up():
                    RACES_LOST.inc()
                    continue
                if author and (earlier := await _played_before(game, author, conditions)):
                    return earlier
                if refusal:
                    raise refusal
                # The insert was skipped but no other act won, so an erasure holds the game's row. Wait for it.
                await asyncio.sleep(LOCKED_SECONDS)
        raise Unavailable("contended", "Too many nodes are playing this game at once. Try again.")

    async def settle(self) -> None:
        """Finish the snapshots that are being saved."""
        await asyncio.gather(*self._saving)

    async def _rotate_seeds(self, game: LiveGame) -> None:
        proposal = await propose(game.position, RotateSeeds(), Author(None, "server"))
        if await self._append(game, proposal, None, None):
            self._announce(game, proposal)
        elif not await game.catch_up():
            await asyncio.sleep(LOCKED_SECONDS)

    async def _append(
        self,
        game: LiveGame,
        proposal: Proposal,
        fingerprint: bytes | None,
        alongside: Alongside | None,
        erasing: Erasing | None = None,
        meanwhile: Meanwhile | None = None,
    ) -> bool:
        row = row_of(game.id, proposal.step.entry, game.position.hash, fingerprint, game.timeline)
        if erasing:
            return await erasing.store(row)
        # Postgres takes a while over a long ruling, and the other games' acts must not queue behind it.
        if proposal.new_seeds is None and alongside is None and len(row.open) + len(row.sealed) < LONG_BYTES:
            written_soon = self._appender.append(row)
            if meanwhile:
                asyncio.get_running_loop().call_soon(meanwhile, proposal.step)
            return await written_soon
        try:
            async with self._database.brief_transaction() as connection:
                (written,) = await insert(connection, [row])
                if written and proposal.new_seeds:
                    await insert_seeds(connection, row.game, proposal.new_seeds)
                if written and alongside:
                    await alongside(connection, row.number)
                return written
        except MissingParent:
            return False

    def _announce(self, game: LiveGame, proposal: Proposal) -> Step:
        step = proposal.step
        ACTS.inc()
        game.advance(step, proposal.position(game.position))
        self._bus.announce(game, step.act.number)
        if deserves_snapshot(step.act):
            task = asyncio.create_task(_save_snapshot(game, step.after))
            self._saving.add(task)
            task.add_done_callback(self._saving.discard)
        return step


def require_head(head: int, expected: tuple[int, ...] | None) -> None:
    if expected is not None and head not in expected:
        raise Stale("stale_head", f"The game is at act {head}, not {listed(expected, 'or')}.", head=head)


def _may_roll(step: Step) -> bool:
    """Every secret act counts, or else a rotation would tell which of them hold dice."""
    return bool(step.act.draws or step.entry.link.sealed) or isinstance(step.act.command, Ruling)


async def _played_before(game: LiveGame, author: Author, conditions: Conditions) -> Step | None:
    if author.idempotency_key is None or not (found := await game.log.keyed(author.member, author.idempotency_key)):
        return None
    number, fingerprint = found
    if number > game.position.table.at:
        await game.catch_up()  # It has only just been stored, and may not be durable yet.
    # A scrubbed act has lost its fingerprint, from which the words could be guessed.
    if fingerprint not in (None, conditions.fingerprint):
        raise key_reused()
    before = await game.history.state(number - 1, number - 1)
    (step,) = [step async for step in game.history.played(before, number)]
    return await accounted(game.history, step)


async def _save_snapshot(game: LiveGame, table: Table) -> None:
    try:
        await game.log.save_snapshot(table)
    except Unavailable:
        return  # A missing snapshot only means a longer fold.
