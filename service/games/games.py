"""Creating, listing, renaming and erasing games."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.chain import ORIGIN
from events.messages import Record
from events.refusals import Forbidden, NotFound
from events.words import Document, Name
from service.access.visitors import Visitor
from service.access.writes import Write
from service.engine.history import History
from service.engine.proposals import FIRST_GM, propose_game
from service.live.cache import LiveGame, no_such_game
from service.live.referee import UNCONDITIONAL, Conditions, key_reused
from service.node import Node
from service.rules.registry import ruleset_in_field
from service.store.appending import insert, insert_seeds, row_of
from service.store.credentials import Key, Token, issue_token
from service.store.durability import Durably
from service.store.games import GameRow, delete_game, game_row, games_after, insert_game, keyed_game, rename_game
from service.store.log import GameLog
from service.store.people import Person, save_person

EPOCH = datetime.fromtimestamp(0, UTC)
TICK = timedelta(microseconds=1)

# When the last game of a page was created, and its id. It still works if that game has been erased since.
GameCursor = Annotated[str, Meta(pattern=r"^[0-9]{1,17}-[0-9a-z]{1,64}$")]


class NewGame(Record, frozen=True):
    """A game to create. Its settings and content are laid over the ruleset's own."""

    ruleset: Name
    name: Name
    external_id: Annotated[Name | None, Meta(description="Your own id for it, such as a chat channel's.")] = None
    settings: Document = {}
    content: Document = {}


class GameChange(Record, frozen=True):
    """What to change about a game. What is left out stays."""

    name: Name | UnsetType = UNSET
    external_id: Annotated[Name | None, Meta(description="Takes an API key. Null removes it.")] | UnsetType = UNSET


class Issued(Record, frozen=True):
    """The id of a game or member, and a member token that is shown only this once."""

    id: str
    token: str


def new_game_id() -> str:
    return secrets.token_hex(10)


async def create_game(node: Node, application: str, new: NewGame, conditions: Conditions = UNCONDITIONAL) -> Issued:
    ruleset = ruleset_in_field(new.ruleset)
    row = GameRow(new_game_id(), application, ruleset.id, new.name, new.external_id, datetime.now(UTC))
    step, seeds = propose_game(
        History(ruleset, GameLog(node.database, row.id, ruleset)), new.name, new.settings, new.content
    )
    assert seeds is not None
    async with node.database.transaction() as connection:
        if await insert_game(connection, row, conditions.idempotency_key, conditions.fingerprint):
            await insert(connection, [row_of(row.id, step.entry, ORIGIN)])
            await insert_seeds(connection, row.id, seeds)
            await save_person(connection, row.id, FIRST_GM, Person("GM"))
            issued = Issued(row.id, await issue_token(connection, Token(row.id, FIRST_GM, 1)))
        else:
            issued = None
    if issued is None:
        return await _created_before(node, application, conditions)
    node.bus.announce(await node.games.get(row.id), 1)
    return issued


async def _created_before(node: Node, application: str, conditions: Conditions) -> Issued:
    found = await keyed_game(node.database, application, conditions.idempotency_key or "")
    if found is None or found[1] != conditions.fingerprint:
        raise key_reused()
    return Issued(found[0], await further_gm_token(node, await node.games.get(found[0])))


async def further_gm_token(node: Node, game: LiveGame) -> str:
    """Another token for the game's first GM. Those that they have go on working."""
    table = (await game.current()).table
    gm = table.gms[0]
    return await issue_token(node.database, Token(game.id, gm, table.members[gm].since))


async def page_of_games(
    node: Node, application: str, after: str | None, limit: int, external_id: str | None, changed_since: datetime | None
) -> tuple[list[tuple[GameRow, int]], str | None]:
    """Games with their heads, and the cursor of the next page if there is one."""
    ticks, _, game = (after or "0-").partition("-")
    start = (EPOCH + int(ticks) * TICK, game)
    found = await games_after(Durably(node.database), application, start, limit + 1, external_id, changed_since)
    if len(found) <= limit:
        return found, None
    last, _ = found[limit - 1]
    return found[:limit], f"{(last.created - EPOCH) // TICK}-{last.id}"


async def current_row(node: Node, game: LiveGame) -> GameRow:
    """Read the game's row again. A rename is not in the log, so the cached name and external id may be stale."""
    if (row := await game_row(node.database, game.id)) is None:
        raise no_such_game()
    game.row = row
    return row


async def change_game(node: Node, visitor: Visitor, change: GameChange, write: Write) -> None:
    game = visitor.game
    table = (await game.current()).table
    if not visitor.is_application:
        visitor.require_gm(table, "rename the game")
    if change.external_id is not UNSET and not isinstance(visitor.credential, Key):
        raise Forbidden("key_only", "Changing a game's external id takes an API key.")
    names = {field: value for field in change.__struct_fields__ if (value := getattr(change, field)) is not UNSET}
    async with write.transaction(game.id) as sql:
        if names:
            await rename_game(sql, game.id, names, datetime.now(UTC))
        await write.record(sql, game.id)


async def erase_game(node: Node, game: str, live: LiveGame | None, write: Write) -> None:
    """`live` is None if this node cannot load the game."""
    # Not `write.transaction`, whose deadline a long game could miss.
    async with node.database.transaction() as connection:
        await write.hold_head(connection, game)
        await delete_game(connection, game)
        await write.record(connection, None)
    node.bus.announce_erasure(game)
    if live is not None:
        # Reading the head finds the log gone, which ends this node's streams of the game.
        with suppress(NotFound):
            await live.current()
