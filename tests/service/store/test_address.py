"""Database addresses as libpq, managed hosts and ORMs write them, against a real server with TLS."""

import re
import subprocess
from urllib.parse import parse_qsl

import pytest

from events.refusals import Unavailable
from service.postgres.account import Account
from service.runtime.settings import ServiceSettings, SettingError
from service.store.address import read_address
from service.store.database import Database
from tests.support.servers import HOST, Postgres, free_port

AT = "chronicler:p%40ss@127.0.0.1:{port}/chronicler"


@pytest.fixture(scope="module")
def server():
    with Postgres() as server:
        key, server.root = server.folder / "cluster/server.key", server.folder / "cluster/server.crt"
        subject = ["-subj", "/CN=test", "-addext", f"subjectAltName=IP:{HOST}"]
        curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        command = ["openssl", "req", "-x509", *curve, *subject, "-keyout", key, "-out", server.root]
        subprocess.run(command, check=True, capture_output=True)
        Account.for_postgres().take(key)
        server.set("ssl", "on")
        yield server


async def session_on(server, address):
    url = address.format(port=server.port, root=server.root, closed=free_port())
    async with Database.opened(ServiceSettings(database_url=url)) as database:
        (row,) = await database.fetch(
            """SELECT ssl, current_setting('application_name') AS name, current_setting('search_path') AS path
               FROM pg_stat_ssl WHERE pid = pg_backend_pid()"""
        )
    return dict(row)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (f"postgres://{AT}?sslmode=require&channel_binding=require&sslrootcert={{root}}", {"ssl": True}),
        (f"postgresql://{AT}?sslmode=disable&channel_binding=prefer&gssencmode=disable", {"ssl": False}),
        (f"postgresql://{AT}?connect_timeout=10&keepalives=1&keepalives_idle=30&client_encoding=latin1", {}),
        (f"postgresql://{AT}?sslmode=require&supa=base-pooler.x&target_session_attrs=read-write", {"ssl": True}),
        (f"postgresql://{AT}?schema=public&pgbouncer=true&connection_limit=1&pool_timeout=0", {}),
        (f"postgresql://{AT}?schema=games&application_name=my%20bot&", {"path": "games", "name": "my bot"}),
        (f"postgresql://{AT}?options=-c%20search_path%3Dgames", {"path": "games"}),
        (f"postgresql://{AT}?serverVersion=15&charset=utf8", {}),
        (f"jdbc:postgresql://{AT}?ssl=true&sslfactory=org.postgresql.ssl.NonValidatingFactory", {"ssl": True}),
        (f"postgresql+asyncpg://{AT}?ssl=require", {"ssl": True}),
        (f"postgres://{AT}?sslmode=no-verify", {"ssl": True}),
        ("postgresql://chronicler:p@s#s?@127.0.0.1:{port}/chronicler", {}),
        ("postgresql://chronicler@127.0.0.1:{closed},127.0.0.1:{port}/chronicler", {}),
        ("postgresql:///chronicler?host=127.0.0.1&port={port}&user=chronicler", {}),
        ("jdbc:postgresql://127.0.0.1:{port}/chronicler?user=chronicler&ssl=true&sslrootcert={root}", {"ssl": True}),
        ("host=127.0.0.1 port = {port} user=chronicler application_name='Bob\\'s bot'", {"name": "Bob's bot"}),
    ],
)
async def test_an_address_connects_as_it_asks(server, address, expected):
    assert (await session_on(server, address)).items() >= expected.items()


@pytest.mark.parametrize(
    ("query", "told"),
    [
        ("sslmode=require&channel_binding=require", "cannot do channel_binding=require.*sslrootcert"),
        ("sslrootcert=system", "certificate"),
        ("ssl=true", "certificate"),
        ("sslaccept=strict", "certificate"),
        ("sslmod=require", "sslmod"),
    ],
)
async def test_a_protection_is_never_dropped_in_silence(server, query, told):
    with pytest.raises((Unavailable, SettingError)) as refusal:
        await session_on(server, f"postgresql://{AT}?{query}")

    assert re.search(told, str(refusal.value.__cause__ or refusal.value))


@pytest.mark.parametrize(
    ("address", "told"),
    [
        ("postgresql://me:secret@db/games?gssencmode=require", "gssencmode"),
        ("postgresql://me:secret@db/games?require_auth=scram-sha-256", "require_auth"),
        ("postgresql://me:secret@db/games?connect_timeout=soon", "connect_timeout"),
        ("postgresql://me:secret/x@db/games", "%2F"),
        ("postgresql://me:secret@db:99999/games", "port"),
        ("Host=db;Port=5433;Database=games;Username=me;Password=secret", ".NET"),
        ("User ID=me; Password=secret; Server=db;", ".NET"),
        ("password=secret=;host=db", ".NET"),
        ("host=db;password=secret", "a host"),
        ("Host=db password=secret", "`Host`"),
        ("hots=db password=secret", "`hots`"),
        ("postgresql://me:secret@db/games?Port=5433", "`Port`"),
        ("postgresql://me:secret@/games?unix_sock=/run/db", "`unix_sock`"),
        ("postgresql://me:secret@db,/games", "a host is empty"),
        ("postgresql://me:12/secret@db/games", "%2F"),
        ("jdbc:postgresql://db/games?password=secret&sslfactory=com.example.Pinning", "sslfactory"),
        ("jdbc:postgresql://db/games?sslmode=verify-ca&sslfactory=NonValidatingFactory", "sslfactory"),
        ("mysql://me:secret@db/games", "postgresql://"),
    ],
)
def test_an_address_that_cannot_be_honoured_says_why_and_keeps_its_password(address, told):
    with pytest.raises(SettingError, match=told) as refusal:
        read_address(address)

    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("host=db password=a;b=c", {"password": "a;b=c"}),
        ("host=db password='a;host=c'", {"password": "a;host=c"}),
        ("postgresql://db?sslmode=require&ssl=false", {"sslmode": "require"}),
        ("postgresql://db?TimeZone=UTC&statement_timeout=5s", {"TimeZone": "UTC", "statement_timeout": "5s"}),
    ],
)
def test_what_only_looks_like_a_mistake_is_read(address, expected):
    (url,) = read_address(address).urls

    assert dict(parse_qsl(url.partition("?")[2])).items() >= {"host": "db", **expected}.items()


def test_each_host_keeps_its_port():
    urls = read_address("postgresql://[::1]:5433,db,%2Frun%2Fpostgresql:5434").urls

    assert [url.partition("?")[2] for url in urls] == [
        "host=%5B%3A%3A1%5D&port=5433",
        "host=db",
        "host=%2Frun%2Fpostgresql&port=5434",
    ]
