"""Reading and writing a game's data: who may, and how much."""

import secrets
from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Raw

from events.codec import encode
from events.messages import Record
from events.refusals import Forbidden, NotFound, Refusal, Stale, TooLarge
from events.words import Role
from projections.table import Table
from service.access.visitors import Visitor
from service.access.writes import Write
from service.store import data as stored
from service.store.data import PAST_ANY_KEY, EntryRow
from service.store.database import Sql

MAX_VALUE = 16 * 1024
MAX_OF_GAME = 32 * 1024 * 1024
MAX_OF_PLAYER = 512 * 1024
# What an entry counts for beyond its key and value, so that tiny ones are bounded too.
OVERHEAD = 64

DataKey = Annotated[str, Meta(pattern=r"^[A-Za-z0-9._:-]{1,200}$(?!\n)")]
Audience = Annotated[Literal["public", "gm"], Meta(description="A `gm` entry is read by GMs and the API key alone.")]


class NewData(Record, frozen=True):
    """What to store under a key."""

    value: Annotated[Any, Meta(description="Any JSON, up to 16 KiB without its spaces.")]
    visibility: Annotated[
        Audience | None, Meta(description="By default, that of the entry if you can see one, and otherwise `public`.")
    ] = None


class DataEntry(Record, frozen=True):
    """Something that a client has stored."""

    key: str
    value: Raw
    visibility: Audience
    etag: Annotated[str, Meta(description="As in the `ETag` header, with its quotes. Send it as `If-Match`.")]


class DataPage(Record, frozen=True):
    """A page of entries, in the order of their keys."""

    entries: list[DataEntry]
    next: Annotated[str | None, Meta(description="Pass as `after` for the next page. Null at the end.")]


class Tags(NamedTuple):
    """The ETags of `If-Match` and of `If-None-Match`, where those headers were sent."""

    one_of: Collection[str] | None = None
    none_of: Collection[str] | None = None


def reads_all(visitor: Visitor, table: Table) -> bool:
    return visitor.viewer(table).is_gm or visitor.is_application


def shown(row: EntryRow) -> DataEntry:
    return DataEntry(row.key, Raw(row.value or b""), "public" if row.is_public else "gm", f'"{row.etag}"')


async def read(sql: Sql, visitor: Visitor, key: str) -> DataEntry:
    of_gm = reads_all(visitor, (await visitor.game.current()).table)
    row = await stored.entry_row(sql, visitor.game.id, key)
    if row is None or not row.is_seen(of_gm):
        raise _no_such_entry()
    return shown(row)


async def page(sql: Sql, visitor: Visitor, prefix: str, after: str, limit: int) -> DataPage:
    of_gm = reads_all(visitor, (await visitor.game.current()).table)
    rows = await stored.entries_after(sql, visitor.game.id, prefix, after, limit + 1, of_gm=of_gm)
    return DataPage([shown(row) for row in rows[:limit]], rows[limit - 1].key if len(rows) > limit else None)


async def put(visitor: Visitor, key: str, new: NewData, tags: Tags, write: Write) -> DataEntry:
    value = encode(new.value)
    row = EntryRow(key, value, secrets.token_hex(8), bytes=len(key) + len(value) + OVERHEAD)
    # Only the ETag and visibility are stored for a retry, which sends the value again.
    etag, is_public = await write.once(_put(visitor, row, new.visibility, tags, write), tuple[str, bool])
    return shown(row._replace(etag=etag, is_public=is_public))


async def _put(visitor: Visitor, row: EntryRow, visibility: str | None, tags: Tags, write: Write) -> tuple[str, bool]:
    game, table = visitor.game.id, (await visitor.game.current()).table
    player = _player_writing(visitor, table, row.key)
    if len(row.value or b"") > MAX_VALUE:
        raise TooLarge("too_large", f"A value may hold at most 16 KiB ({MAX_VALUE:,} bytes) of JSON.")
    async with write.transaction(game) as sql:
        held = await stored.hold_data(sql, game)
        old = await stored.entry_row(sql, game, row.key)
        _require_tags(tags, old, table, of_gm=player is None)
        _require_room("A game", MAX_OF_GAME, held, row.bytes - (old.bytes if old else 0))
        if player is not None:
            growth = row.bytes - (old.bytes if old and old.player == player else 0)
            _require_room("A player", MAX_OF_PLAYER, await stored.bytes_of_player(sql, game, player), growth)
        # Keep the old visibility only if the writer could see the entry. Otherwise it would reveal a GM's entry.
        was_public = old.is_public if old and old.is_seen(of_gm=player is None) else True
        is_public = visibility == "public" if visibility else was_public
        await stored.save_entry(sql, game, row._replace(player=player, is_public=is_public), old)
        await write.record(sql, game, (row.etag, is_public))
    return str(row.etag), is_public


async def delete(visitor: Visitor, key: str, tags: Tags, write: Write) -> None:
    game, table = visitor.game.id, (await visitor.game.current()).table
    of_gm = _player_writing(visitor, table, key) is None
    async with write.transaction(game) as sql:
        await stored.hold_data(sql, game)
        old = await stored.entry_row(sql, game, key)
        _require_tags(tags, old, table, of_gm=of_gm)
        if old is None or not old.is_seen(of_gm):
            raise _no_such_entry()
        await stored.delete_entries(sql, game, key, key)
        await write.record(sql, game)


async def erase_data_of(sql: Sql, game: str, member: str) -> bool:
    """Delete every entry under the member's id, whoever wrote it. False if there was none."""
    await stored.hold_data(sql, game)
    return bool(await stored.delete_entries(sql, game, f"{member}.", f"{member}.{PAST_ANY_KEY}"))


def _player_writing(visitor: Visitor, table: Table, key: str) -> str | None:
    """Check the right to write this key. Gives the player whose quota it uses, or None for a GM or the API key."""
    if reads_all(visitor, table):
        return None
    viewer = visitor.own_viewer(table)
    if viewer.role is not Role.PLAYER:
        raise Forbidden("spectator", "A spectator cannot write data.")
    if not key.startswith(f"{viewer.member}."):
        raise Forbidden("not_your_data", f"You may write only the keys that start with `{viewer.member}.`.")
    return viewer.member


def _require_tags(tags: Tags, old: EntryRow | None, table: Table, *, of_gm: bool) -> None:
    """`*` does not match an entry that the writer cannot see, or it would tell them that there is one."""
    matching = {old.etag, "*" if old.is_seen(of_gm) else None} if old else set()
    if tags.one_of is not None and matching.isdisjoint(tags.one_of):
        raise Stale("stale_data", "The entry has changed or gone since that ETag. Read it again.", head=table.at)
    if not matching.isdisjoint(tags.none_of or ()):
        raise Stale("stale_data", "There is already an entry that If-None-Match names.", head=table.at)


def _require_room(whose: str, most: int, held: int, growth: int) -> None:
    if growth > 0 and held + growth > most:
        raise Refusal("data_full", f"{whose} may store at most {most:,} bytes of data. Delete some first.")


def _no_such_entry() -> NotFound:
    return NotFound("unknown_data", "Nothing that you can see is stored under that key.")
