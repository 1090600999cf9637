"""A run of faults, and all that the clients, the nodes and the database have to say afterwards."""

import asyncio
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

from events.codec import encode
from projections.views import ANY_GM
from service.rules.registry import ruleset_named
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from service.upkeep.rebuilding import rebuild_snapshots
from tests.faults.faults import Observations
from tests.faults.workload import Play


@dataclass
class GameEvidence:
    # The state before the clients began.
    opening: dict
    requests: list
    heard: list
    # The number, hash and idempotency key of each row in Postgres.
    stored: list
    export: bytes
    played: list
    corrected: list
    # The server's word on each state that a listener kept, by member and act.
    served: dict
    # What each node holds in memory, and what folding the log afresh gives.
    live: list
    rebuilt: dict
    # The id and act of each delivery that the webhook's receiver accepted.
    delivered: list


@dataclass
class Evidence:
    games: list
    seen: Observations
    logged_errors: list


def run(deployment, faults, games, seed, after_each=lambda fault: None):
    chance, seen = random.Random(seed), Observations()
    plays = [Play(deployment.nodes, f"{seed} {index}") for index in range(games)]
    with ExitStack() as stack:
        for play in plays:
            stack.enter_context(play.going_on())
        for fault in faults:
            # So that a fault finds the clients at any point of a request.
            time.sleep(chance.uniform(0.1, 0.3))
            fault(deployment, plays, seen, chance)
            for play in plays:
                play.wait_for_progress(deployment.nodes)
            after_each(fault)
    lines = [line for node in deployment.nodes for line in node.output.splitlines()]
    errors = [line for line in lines if re.search('"level":"error"|"acts_lost"|^Traceback', line)]
    return Evidence([_gather(deployment, play) for play in plays], seen, errors)


def _gather(deployment, play):
    game, heard = play.game, [listener.heard for listener in play.listeners]
    live = [game.on(node).state() for node in deployment.nodes]
    head = live[0]["at"]
    served = {(one.member, at): game.state(one.member, at=at) for one in heard for at in one.states if at <= head}
    export, played, corrected = game.request("GET", "/export").content, game.acts(), game.acts(history="corrected")
    # In a thread, since the tests' own event loop may be set in this one.
    with ThreadPoolExecutor() as pool:
        stored, rebuilt = pool.submit(asyncio.run, _from_postgres(deployment.postgres.url(), game.id)).result()
    deployment.receiver.wait_for(game, head)
    delivered = [(id_, payload["data"]["act"]) for id_, payload in deployment.receiver.accepted(game)]
    return GameEvidence(
        play.opening, play.sender.requests, heard, stored, export, played, corrected, served, live, rebuilt, delivered
    )


async def _from_postgres(url, game):
    ruleset = ruleset_named("chronicle")
    async with Database.opened(ServiceSettings(database_url=url)) as database:
        rows = await database.fetch(
            "SELECT number, encode(hash, 'hex'), idempotency_key FROM acts WHERE game = $1 ORDER BY number", game
        )
        table = await rebuild_snapshots(database, game, ruleset)
    return [tuple(row) for row in rows], json.loads(encode(ruleset.projection.show(table, ANY_GM)))
