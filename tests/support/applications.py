"""Applications of a test's own, and a direct look at the database."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import asyncpg

from service.live.listeners import PING_SECONDS
from service.store import credentials
from tests.support.service import messages


def in_database(service, work):
    """The result of `work(connection)`. It runs in a thread, apart from any event loop of the tests."""

    async def run():
        connection = await asyncpg.connect(service.database_url)
        try:
            return await work(connection)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def sql(service, query, *arguments):
    return [tuple(row) for row in in_database(service, lambda connection: connection.fetch(query, *arguments))]


def new_application():
    return f"app-{secrets.token_hex(4)}"


def new_key(service, application=None):
    secret = credentials.new_secret(credentials.KEY_PREFIX)
    in_database(service, lambda sql: credentials.add_key(sql, application or new_application(), secret, "test"))
    return secret


def revoke(service, key):
    assert in_database(service, lambda sql: credentials.revoke_key(sql, key))


def tables_holding(service, text):
    """The tables in which this text stands, in any column, as text or as bytes."""

    async def search(connection):
        tables = await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = "SELECT EXISTS (SELECT FROM {} t WHERE strpos(t::text, $1) > 0 OR strpos(t::text, $2) > 0)"
        return {name for (name,) in tables if await connection.fetchval(query.format(name), text, text.encode().hex())}

    return in_database(service, search)


def acting_as(member):
    return {"Chronicler-Member": member}


@contextmanager
def following(service, path, secret=None, headers=None, **params):
    """A stream that stays open for the whole block. Waiting on it in vain fails, where pings would let it hang."""
    headers = ({"Authorization": f"Bearer {secret}"} if secret else {}) | (headers or {})
    with service.http.stream("GET", path, headers=headers, params=params, timeout=PING_SECONDS - 1) as answer:
        assert answer.status_code == 200, answer.read()
        with closing(messages(answer)) as stream:
            yield stream
