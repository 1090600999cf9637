"""Whether a ruling may be made, and which acts it can reach."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import assert_never

from msgspec.structs import replace

from events.act import Act
from events.common import Answer, EndSession, Note, Reveal, StartSession
from events.messages import Rolling, visibility_of
from events.refusals import Forbidden, Refusal
from events.requests import RequestCommand
from events.rulings import REACH, Amend, Change, Insert, Redo, Rewind, Ruling, Undo, acts_named, ruled_in
from events.words import Role, Visibility
from projections.showing.timeline import forms_of, revisions_in
from projections.table import Table
from service.engine.history import History
from service.engine.rulings.amendments import cannot_insert
from service.engine.rulings.sizes import is_wide
from service.engine.rulings.slips import require_slip
from service.engine.rulings.standing import standing_of
from service.rules.asking import Asker
from service.rules.requests import no_inserted_answer, open_request, require_acts
from service.runtime.pacing import aside


async def admit_ruling(history: History, table: Table, ruling: Ruling, asker: Asker) -> tuple[Ruling, list[Act]]:
    """The resolved ruling, and its window: every act from the earliest that it could change up to the head."""
    head = table.at
    if asker.role is Role.SPECTATOR:
        raise Forbidden("spectator", "Spectators watch; they do not play.")
    if not (isinstance(ruling, Undo) and len(ruling.acts) == 1):
        asker.require_gm("make that ruling. Ask for it with `request_ruling`")
    if ruling.request is not None:
        asker.require_gm("approve a request")
        open_request(table, ruling.request)
    require_acts(ruling, head)
    first = min(acts_named(ruling)) + isinstance(ruling, Rewind)
    if first > head:
        raise Refusal("nothing_to_rewind", f"Act {head} is the latest; nothing came after it.")
    if not asker.is_gm:
        await require_slip(history, first, head, asker)
    window = await _acts(history, first, head, head)
    ruling, earliest = await aside(partial(_resolved, ruling, window), long=is_wide(window))
    return ruling, await _acts(history, earliest, first - 1, head) + window


def _resolved(ruling: Ruling, window: list[Act]) -> tuple[Ruling, int]:
    """The ruling with all that the server fills in, and the earliest act that it could change."""
    first = window[0].number
    retracted: list[Act] = []
    match ruling:
        case Undo():
            ruling = replace(ruling, acts=tuple(sorted(set(ruling.acts))))
            _require_revisable(window, ruling.acts, even_if_broken=False)
        case Amend():
            _require_revisable(window, (ruling.act,), even_if_broken=True)
        case Rewind():
            retracted = window
        case Redo():
            if ruled_in(window[0]) is None:
                raise Refusal("not_a_ruling", f"Act {first} is not a ruling. To take it back, undo it.")
            if first in standing_of(window).taken_back:
                raise Refusal("already_undone", f"The ruling in act {first} has already been taken back.")
            ruling = replace(ruling, of_rewind=isinstance(window[0].command, Rewind))
            retracted = window[:1]
        case Insert():
            _require_insertable(ruling, window[0])
            ruling = replace(ruling, slot=_free_slot(window))
        case _:
            assert_never(ruling)

    # To retract a ruling is to change whatever that ruling could change.
    return ruling, min([first, *(ruled.touches_from for act in retracted if (ruled := ruled_in(act)))])


async def _acts(history: History, first: int, last: int, head: int) -> list[Act]:
    if head - first > REACH:
        detail = f"A ruling reaches at most {REACH:,} acts back, and this one would reach {head - first:,}."
        detail += " Put the sheets right with an edit instead."
        raise Refusal("out_of_reach", detail, earliest=head - REACH)
    return await history.acts(first - 1, last)


def _require_revisable(window: Sequence[Act], numbers: Sequence[int], *, even_if_broken: bool) -> None:
    standing, revisions = standing_of(window), revisions_in(window, upto=max(numbers))
    for number in numbers:
        act = window[number - window[0].number]
        if ruled_in(act):
            raise Refusal("is_a_ruling", f"Act {number} is a ruling. To change it, take it back with `redo`.")
        if act.command is None or act.command.permanent:
            raise Refusal("permanent_act", f"Act {number} is permanent, so no ruling can change it.")
        broken = number in revisions and [one.revision.change for one in forms_of(revisions[number])][-1:] == [
            Change.BROKEN
        ]
        if number in standing.retracted or number in standing.overtaken or (broken and not even_if_broken):
            raise Refusal(
                "already_undone",
                f"Act {number} has already been undone. To have it back, take back the ruling that retracted it.",
            )


def _require_insertable(ruling: Insert, act: Act) -> None:
    command = ruling.command
    assert command is not None
    if act.visibility is not Visibility.PUBLIC or ruled_in(act) or act.command is None or act.command.permanent:
        kind = "a ruling" if ruled_in(act) else "permanent" if act.visibility is Visibility.PUBLIC else "secret"
        raise cannot_insert(f"Act {act.number} is {kind}, so nothing goes just before it. Name the next ordinary act.")
    if isinstance(command, Answer):
        raise no_inserted_answer()
    if command.permanent or isinstance(command, Ruling | RequestCommand | Reveal | StartSession | EndSession):
        raise cannot_insert("Only play can be inserted: no ruling, reveal, session command or permanent act.")
    if visibility_of(command) is not Visibility.PUBLIC or (isinstance(command, Note) and command.to):
        raise cannot_insert("What is inserted is public. Leave out `visibility` and `to`.")
    if isinstance(command, Rolling) and (command.nonce or command.entropy or command.seed):
        raise cannot_insert("What is inserted takes no `nonce` or `entropy`, since previews show its dice.")


def _free_slot(window: Sequence[Act]) -> int:
    """The lowest that no standing insertion here has, so that one taken back and made again has the same dice."""
    retracted = standing_of(window).retracted
    inserts = [act.command for act in window if isinstance(act.command, Insert) and act.number not in retracted]
    taken = {insert.slot for insert in inserts if insert.before == window[0].number}
    return next(slot for slot in count(1) if slot not in taken)
