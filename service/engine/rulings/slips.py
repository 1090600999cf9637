"""A player may take back their own last act while nobody has learnt anything by it, or built on it."""

from events.act import Act
from events.common import Note
from events.refusals import Forbidden, Refusal
from events.requests import RequestCommand
from events.rulings import Undo
from events.words import Visibility
from service.engine.history import History
from service.rules.asking import Asker

MOST_TALK = 200
ASK = "Only the GM can undo it. Ask with `request_ruling`."


async def require_slip(history: History, number: int, head: int, asker: Asker) -> None:
    act, *later = await history.acts(number - 1, min(head, number + MOST_TALK + 1))
    if act.member != asker.member:
        raise Forbidden("not_your_act", f"Act {number} is not yours to undo.")
    for other in later:
        if isinstance(other.command, Undo) and number in other.command.acts:
            raise Refusal("already_undone", f"Act {number} has already been undone.")
        if len(later) > MOST_TALK or not _is_aside(other, act):
            raise Forbidden("gm_only", f"Play has moved on since act {number}. {ASK}")
    if act.draws or any(event.discloses for event in act.events):
        raise Forbidden("gm_only", f"Act {number} rolled dice or showed something. {ASK}")


def _is_aside(later: Act, slip: Act) -> bool:
    """Whether a later act is table talk, or anything else that play has not moved on by."""
    command = later.command
    if isinstance(command, Undo):
        return min(command.acts) > slip.number
    # Another's whisper is talk, and must not be told from their secret roll by whether an undo is allowed.
    if later.visibility is not Visibility.PUBLIC and later.member != slip.member:
        return True
    return command is None or command.permanent or isinstance(command, Note | RequestCommand)
