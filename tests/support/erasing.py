"""Erasing text in an offline game."""

from events.erasure import EraseText
from service.engine.decisions import Author
from service.engine.erasure.erasure import Erasure
from service.engine.proposals import propose_erasure
from tests.support.offline import run


def erase(game, act, by="gm"):
    """Gives the numbers of the scrubbed acts."""
    proposal, draft = run(propose_erasure(game.position, EraseText(act), Author(by, "token"), Erasure(act)))
    for number, entry in draft.scrubbed.items():
        game.log.rows[number - 1] = entry
    game.log.snapshots |= {table.at: table for table in draft.snapshots}
    game._append(proposal)
    return list(draft.scrubbed)
