"""What a fork and an import share: a new game, made all at once from acts that were played elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from events.act import Via
from events.membership import Fork, Import
from projections.table import Table
from service.engine.decisions import Author, Position
from service.engine.history import History
from service.engine.proposals import propose
from service.games.games import Issued
from service.live.referee import Conditions, key_reused
from service.node import Node
from service.rules.registry import ruleset_of_game
from service.store.appending import insert, insert_seeds, row_of
from service.store.copying import authors_in
from service.store.credentials import Token, issue_token
from service.store.database import Connection, Sql
from service.store.games import GameRow, insert_game, keyed_game
from service.store.log import GameLog
from service.store.people import Person, save_person

# A copy holds a connection for as long as it takes. Forks, and imports, may each use this share of the pool.
POOL_SHARE = 5

_lanes: WeakKeyDictionary[Node, dict[type, asyncio.Semaphore]] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class Copy:
    row: GameRow
    command: Fork | Import
    # The member who asked, if one did.
    member: str | None
    via: Via
    people: Mapping[str, Person]
    # Writes the inherited acts and their snapshots.
    fill: Callable[[Connection], Awaitable[None]]

    def gm_at(self, table: Table) -> str:
        """Who gets the token. Whoever asked may not have been a GM yet at the act that is copied last."""
        return self.member if self.member is not None and self.member in table.gms else table.gms[0]


async def make_copy(node: Node, copy: Copy, conditions: Conditions) -> Issued:
    """All of it or nothing. A retry with the same idempotency key gives the same game and a further token."""
    lanes = _lanes.setdefault(node, {})
    lane = lanes.setdefault(type(copy.command), asyncio.Semaphore(max(1, node.settings.pool_size // POOL_SHARE)))
    async with lane, node.database.transaction() as connection:
        issued = None
        if await insert_game(connection, copy.row, conditions.idempotency_key, conditions.fingerprint):
            await copy.fill(connection)
            issued = await _begin(connection, copy)
    if issued is None:
        return await _made_before(node, copy, conditions)
    node.bus.announce(await node.games.get(issued.id), copy.row.inherited + 1)
    return issued


async def _begin(sql: Sql, copy: Copy) -> Issued:
    """Play the copy's first act of its own, which gives it seeds of its own."""
    game, at = copy.row.id, copy.row.inherited
    ruleset = ruleset_of_game(copy.row.ruleset)
    log = GameLog(sql, game, ruleset)
    history = History(ruleset, log)
    previous = await log.hash_at(at)
    assert previous is not None
    table = await history.state(at, at)
    gm = copy.gm_at(table)
    author = Author(gm if gm == copy.member else None, copy.via)
    step, seeds = await propose(Position(history, table, previous, None), copy.command, author)
    assert seeds is not None
    await insert(sql, [row_of(game, step.entry, previous)])
    await insert_seeds(sql, game, seeds)
    authors = await authors_in(sql, game) if copy.people.keys() - table.members.keys() else set()
    for member, person in copy.people.items():
        if member in table.members:
            await save_person(sql, game, member, person)
        elif member in authors:
            await save_person(sql, game, member, Person(person.name))
    return Issued(game, await issue_token(sql, Token(game, gm, table.members[gm].since)))


async def _made_before(node: Node, copy: Copy, conditions: Conditions) -> Issued:
    found = await keyed_game(node.database, copy.row.application, conditions.idempotency_key or "")
    if found is None or found[1] != conditions.fingerprint:
        raise key_reused()
    game = await node.games.get(found[0])
    # The seat as it was then: a retry must not get round a token that has been replaced since.
    table = await game.history.state(game.row.inherited, game.row.inherited)
    gm = copy.gm_at(table)
    return Issued(game.id, await issue_token(node.database, Token(game.id, gm, table.members[gm].since)))
