"""Something real for each parameter of a path, for the tests that try every route."""

import secrets

from service.store.credentials import hashed
from tests.support.applications import sql
from tests.support.service import ok


def made_for(path, game, key):
    """The game's id, and the id of a fresh invite, share link, entry of data or webhook if the path takes one."""
    makers = {
        "game": lambda: game.id,
        "invite": lambda: ok(game.request("POST", "/invites"))["id"],
        "share": lambda: ok(game.request("POST", "/shares"))["id"],
        "key": lambda: ok(game.request("PUT", "/data/map", json={"value": [1]}))["key"],
        "webhook": lambda: disabled_webhook(game.service, key),
    }
    return {name: make() for name, make in makers.items() if f"{{{name}}}" in path}


def disabled_webhook(service, key):
    """Made behind the server's back, and disabled from the start, so that nothing is ever sent."""
    query = """INSERT INTO webhooks (id, application, key, url, secret, disabled)
               SELECT $1, application, id, 'http://127.0.0.1/', '', true FROM api_keys WHERE hash = $2 RETURNING id"""
    return sql(service, query, secrets.token_hex(8), hashed(key))[0][0]
