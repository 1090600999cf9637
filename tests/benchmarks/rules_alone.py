"""What an act costs with no HTTP and no database: the ceiling that the rules put on one process."""

from itertools import cycle, islice
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from events.codec import encode
from projections.showing.acts import show_step
from service.engine.decisions import Author
from service.engine.proposals import propose
from service.rules.ruleset import BOT_PLAYERS
from service.rules.testing import OfflineGame
from service.rules.testing.offline import run
from tests.benchmarks.rig import Result, paired
from tests.support.service import MIRA

ACTS = 5000


def rules_alone(rig):
    game = OfflineGame("chronicle")
    for player in BOT_PLAYERS:
        game.play("chronicle.create_hero", **MIRA | {"id": player, "name": player.title(), "owner": player})
    read = game.ruleset.codec.read_command
    moves = [
        (
            Author(player, "token"),
            game.viewer(player),
            read({"type": "chronicle.roll", "character": player, "stat": stat}),
        )
        for stat in ("wits", "agility")
        for player in BOT_PLAYERS
    ]

    def microseconds():
        position, started = game.position, perf_counter()
        for author, viewer, command in islice(cycle(moves), ACTS):
            proposal = run(propose(position, command, author))
            position = proposal.position(position)
            view = game.projection.show(position.table, viewer)
            encode(replace(show_step(game.projection, proposal.step, viewer, view), prompts=view.prompts))
        return (perf_counter() - started) / ACTS * 1e6

    (times,) = paired(microseconds)
    measure = "Deciding, hashing and answering a roll, with no HTTP or database"
    yield Result(measure, "none", f"{median(times):.0f} µs", None, f"{1e6 / median(times):,.0f} a second")
