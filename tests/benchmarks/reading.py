"""What it costs to search the log, to page through it after long rulings, and to list a hero's actions."""

import asyncio
import json
from itertools import cycle
from statistics import median

from tests.benchmarks import load
from tests.benchmarks.long_campaigns import LONG, on_connection, one_act
from tests.benchmarks.rig import Result, at_most, milliseconds, paired, ratios, rolls_in

RULINGS, RESTATED, FAR_BACK, READERS = 5, 3_000, 9_000, 8


def reads(game, paths, by="ana"):
    async def measure(connection):
        requests = [load.get(f"/v1/games/{game.id}{path}", game.tokens[by]) for path in paths]
        return median([(await load.timed(connection, request))[0] for request in requests])

    return on_connection(game, measure)


def against(measure, target, one, other):
    ones, others = paired(one, other)
    return at_most(measure, target, ratios(ones, others), f"{milliseconds(ones)} against {milliseconds(others)}")


def search(rig):
    game = rig.grown(rig.table(), LONG // 2 + 49)
    number = game.play("note", "ben", text="The heron knows the way")["number"]
    rig.grown(game, LONG)
    first = game.request("GET", "/acts?q=heron", "ana", timeout=3600)
    assert [act["number"] for act in first.json()["acts"]] == [number]

    finding = reads(game, ["/acts?q=heron"] * 20)
    result = against("Finding a rare word in 100,000 acts, against one act", 100, finding, one_act(rig.table()))
    yield result._replace(
        detail=f"{result.detail}; the first, which makes the index, {first.elapsed.total_seconds():.1f} s"
    )


def actions(rig):
    game = rig.table()
    game.play("chronicle.add_enemy", bestiary="cutthroat", count=6)
    game.play("chronicle.start_fight")
    listed = game.get("/actions", "ana", character="ana")["actions"]
    assert len({one["command"]["enemy"] for one in listed if one["command"]["type"] == "chronicle.attack"}) >= 6

    listing = reads(game, ["/actions?character=ana"] * 50)
    yield against("The actions of a hero facing six enemies, against one act", 10, listing, one_act(rig.table()))


def ruled_pages(rig):
    calm, ruled, other = (rig.table() for _ in range(3))
    edits = [restatable(rig, game, RESTATED) for game in (calm, ruled)]
    for turn in range(RULINGS):
        assert len(restate(ruled, edits[1], turn)["events"][0]["revisions"]) > RESTATED * 0.95
    for history in ("played", "corrected"):
        paths = [f"/acts?after={after}&limit=10&history={history}" for after in range(50, RESTATED - 50, 73)]
        measure = f"A {history} page of ten acts after five rulings that each restate 3,000, against before them"
        yield against(measure, 2, reads(ruled, paths), reads(calm, paths))

    pages = [
        load.get(f"/v1/games/{ruled.id}/acts?after={300 * n}&limit=10", ruled.tokens["ana"]) for n in range(READERS)
    ]
    measure = "The slowest act in another game while eight such pages are read, against its idle median"
    yield against(measure, 10, slowest_act(other, lambda: pages), one_act(other))

    with rig.node() as started:
        calm_page, ruled_page = (reads(game.on(started), ["/acts?after=1500&limit=10"]) for game in (calm, ruled))
        calm_page()
        first = milliseconds([ruled_page()])
    yield Result("The first such page on a node that has just started", "", first, None, "It outlines the rulings")

    far = rig.table()
    edit, turns = restatable(rig, far, FAR_BACK), cycle(range(2))

    def ruling():
        body = json.dumps(amendment(edit, next(turns)))
        return [load.keyed(load.post(f"/v1/games/{far.id}/acts", far.tokens["gm"], body))]

    measure = "The slowest act in another game during a ruling 9,000 acts back, against its idle median"
    yield against(measure, 30, slowest_act(other, ruling), one_act(other))


def after_rewind(rig):
    calm, rewound = rig.grown(rig.table(), 1_000), rig.grown(rig.table(), 1_000 + FAR_BACK)
    assert rewound.request("POST", "/acts", json={"type": "rewind", "to": 1_000}, timeout=600).is_success
    paths = ["/acts?order=desc&history=corrected"] * 10
    yield against(
        "The newest corrected page after a rewind of 9,000 acts, against none",
        5,
        *(reads(game, paths) for game in (rewound, calm)),
    )


def restatable(rig, game, acts):
    """The number of a change of settings that the next `acts` acts all depend on."""
    number = game.play("change_settings", settings={"success_on": 5})["number"]
    rig.grown(game, number + acts)
    return number


def amendment(act, turn):
    command = {"type": "change_settings", "settings": {"success_on": 4 - turn % 2}}
    return {"type": "amend", "act": act, "command": command, "cascade": True}


def restate(game, act, turn):
    return game.request("POST", "/acts", json=amendment(act, turn), timeout=600).json()


class Discarding(load.Connection):
    """Keeps no body. Gathering one of ten megabytes would delay this client, and be timed as the server's delay."""

    _left = 0

    def data_received(self, data):
        if not self._left:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head[9:10] == b"2", head + data
            self._left = int(load.LENGTH.search(head)[1])
        self._left -= len(data)
        if not self._left:
            self._answer.set_result(None)


def slowest_act(game, load_of):
    """The longest that an act takes while the requests that `load_of` gives are answered, all at once."""
    rolls = rolls_in(game)

    async def measure(connection):
        requests, seconds = load_of(), []
        others = [await load.connect(game.service.port, Discarding) for _ in requests]
        answered = asyncio.gather(*(one.send(request) for one, request in zip(others, requests, strict=True)))
        while not answered.done():
            seconds.append((await load.timed(connection, load.keyed(next(rolls))))[0])
        await answered
        for one in others:
            one.transport.close()
        return max(seconds)

    return on_connection(game, measure)
