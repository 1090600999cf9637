"""No way out of the service skips redaction."""

import json
import re
from itertools import islice

import pytest

READS = (
    "/state",
    "/acts",
    "/acts?history=corrected",
    "/acts?character=mira",
    "/acts?type=chronicle.rolled",
    "/acts?order=desc&limit=3&history=corrected",
    "/acts?member=ana&limit=1",
    *(f"/acts?q={q}&limit=1&history={history}" for q in ("butler", "the", "6") for history in ("played", "corrected")),
    "/replay",
    "/replay?format=markdown",
    "/export",
    *(f"/analytics/{report}" for report in ("dice", "outcomes", "resources", "sessions", "rulings", "events")),
)
# Hashes, ids, times, dates and durations differ between any two games.
NOISE = re.compile(r'[0-9a-f]{12,}|\d{4}-\d\d-\d\dT[\d:.]+Z|\*\d+ \w+ \d{4}\*|"(?:seconds|minutes)":[\d.e-]+')


def outputs(service, by, roll, note):
    """Ana plays a blind roll and a blind note, which the GM amends, undoes and restores."""
    game = service.new_game()
    game.hero()
    game.play("start_session")
    blind = {"character": "mira", "visibility": "blind", **roll}
    answers = [game.play("chronicle.roll", "ana", {"Idempotency-Key": "k"}, **blind) for _ in "12"]
    noted = game.play("note", "ana", text=note, visibility="blind")["number"]
    game.play("amend", act=noted, command={"type": "note", "text": f"{note}, or not"})
    head = game.play("redo", ruling=game.play("undo", acts=[noted - 1, noted])["number"])["number"]
    with game.stream(by, after=0) as stream:
        streamed = [message["data"] for message in islice(stream, head)]
    read = {path: game.request("GET", path, by).raise_for_status().text for path in READS}
    seen = read | {"answers": json.dumps(answers), "stream": json.dumps(streamed)}
    return {path: NOISE.sub("", text) for path, text in seen.items()}


@pytest.mark.parametrize(("by", "can_tell"), [("ana", False), ("ben", False), ("gm", True)])
def test_games_that_differ_only_in_blind_acts_look_alike_to_players(service, by, can_tell):
    one = outputs(service, by, {"stat": "senses", "dice": [1, 2, 3]}, "The cook")
    other = outputs(service, by, {"stat": "agility", "dice": [6] * 6}, "The butler did it")

    differing = {path for path in one if one[path] != other[path]}

    assert (
        differing >= {"/acts", "/acts?q=butler&limit=1&history=played", "/export", "/analytics/dice", "stream"}
        if can_tell
        else not differing
    )
