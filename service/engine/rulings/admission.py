"""Whether a ruling may be made, and which acts it can reach."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from events.act import Act
from events.messages import type_of
from events.refusals import Forbidden, Refusal
from events.rulings import REACH, Amend, Change, Redo, Rewind, Ruling, Undo, ruled_in
from events.words import Role
from projections.showing.timeline import revisions_in
from service.engine.history import History
from service.engine.rulings.standing import standing_of
from service.rules.asking import Asker


async def admit_ruling(history: History, head: int, ruling: Ruling, asker: Asker) -> tuple[Ruling, list[Act]]:
    """The resolved ruling, and its window: every act from the earliest that it could change up to the head."""
    if asker.role is Role.SPECTATOR:
        raise Forbidden("spectator", "Spectators watch; they do not play.")
    if not (isinstance(ruling, Undo) and len(ruling.acts) == 1):
        asker.require_gm("undo several acts" if isinstance(ruling, Undo) else f"play `{type_of(ruling)}`")
    named = _named(ruling)
    if max(named) > head:
        raise Refusal("no_such_act", f"There is no act {max(named)}. The latest is {head}.")
    first = min(named) + isinstance(ruling, Rewind)
    if first > head:
        raise Refusal("nothing_to_rewind", f"Act {head} is the latest; nothing came after it.")
    if not asker.is_gm:
        await _require_slip(history, first, head, asker)
    window = await _acts(history, first, head, head)

    retracted: list[Act] = []
    match ruling:
        case Undo():
            ruling = replace(ruling, acts=tuple(sorted(set(ruling.acts))))
            _require_revisable(window, ruling.acts, even_if_broken=False)
        case Amend():
            _require_revisable(window, named, even_if_broken=True)
        case Rewind():
            retracted = window
        case Redo():
            if ruled_in(window[0]) is None:
                raise Refusal("not_a_ruling", f"Act {first} is not a ruling. To take it back, undo it.")
            if first in standing_of(window).taken_back:
                raise Refusal("already_undone", f"The ruling in act {first} has already been taken back.")
            ruling = replace(ruling, of_rewind=isinstance(window[0].command, Rewind))
            retracted = window[:1]
        case _:
            assert_never(ruling)

    # To retract a ruling is to change whatever that ruling could change.
    earliest = min([first, *(ruled.touches_from for act in retracted if (ruled := ruled_in(act)))])
    return ruling, await _acts(history, earliest, first - 1, head) + window


def _named(ruling: Ruling) -> Sequence[int]:
    match ruling:
        case Undo():
            return ruling.acts
        case Amend():
            return (ruling.act,)
        case Rewind():
            return (ruling.to,)
        case Redo():
            return (ruling.ruling,)
        case _:
            assert_never(ruling)


async def _acts(history: History, first: int, last: int, head: int) -> list[Act]:
    if head - first > REACH:
        detail = f"A ruling reaches at most {REACH:,} acts back, and this one would reach {head - first:,}."
        raise Refusal("out_of_reach", detail, earliest=head - REACH)
    return await history.acts(first - 1, last)


def _require_revisable(window: Sequence[Act], numbers: Sequence[int], *, even_if_broken: bool) -> None:
    standing, revisions = standing_of(window), revisions_in(window)
    for number in numbers:
        act = window[number - window[0].number]
        if ruled_in(act):
            raise Refusal("is_a_ruling", f"Act {number} is a ruling. To take it back, use `redo`.")
        if act.command is None or act.command.permanent:
            raise Refusal("permanent_act", f"Act {number} is about the game, its members or its seeds, and stays.")
        broken = number in revisions and revisions[number][-1].revision.change is Change.BROKEN
        if number in standing.retracted or number in standing.overtaken or (broken and not even_if_broken):
            raise Refusal("already_undone", f"Act {number} has already been undone.")


async def _require_slip(history: History, number: int, head: int, asker: Asker) -> None:
    """A player may take back their own act while nobody, themselves included, has learnt or built on anything by it."""
    act, *later = await history.acts(number - 1, min(head, number + 1))
    if act.member != asker.member:
        raise Forbidden("not_your_act", f"Act {number} is not yours to undo.")
    if later and isinstance(undo := later[0].command, Undo) and number in undo.acts and head == number + 1:
        raise Refusal("already_undone", f"Act {number} has already been undone.")
    if later:
        raise Forbidden("gm_only", f"Play has moved on since act {number}. Only the GM can undo it now.")
    if act.draws or any(event.discloses for event in act.events):
        raise Forbidden("gm_only", f"Act {act.number} rolled dice or showed something. Only the GM can undo it.")
