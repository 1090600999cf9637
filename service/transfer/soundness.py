"""What the service takes for granted about any act in its log, and so must check in a stranger's."""

import re
from datetime import datetime
from typing import get_args

from events.act import Act
from events.common import EndSession, Revealed, SeedsCommitted, SessionEnded, SessionStarted, StartSession
from events.dice_rolls import RollingExpression
from events.erasure import EraseText, ScrubsInherited, TextErased
from events.membership import CreateGame, Fork, GameCreated, MemberAdded, MembershipEvent
from events.messages import Command, Event, visibility_of
from events.refusals import Refusal
from events.requests import RulingRequested
from events.rulings import REACH, Amend, Insert, Redo, Rewind, Ruled, Ruling, Undo, acts_named, ruled_in
from events.words import Visibility
from projections.projection import COMMON_EVENTS
from service.audit.format import Flaw
from service.rules.expressions.entering import lay_out
from service.rules.expressions.parsing import parse_for_dice

MEMBERSHIP_EVENTS = frozenset(get_args(MembershipEvent))
# Events that only one command gives.
SOURCES: dict[type[Event], type[Command]] = {
    SessionStarted: StartSession,
    SessionEnded: EndSession,
    TextErased: EraseText,
    ScrubsInherited: Fork,
}
TIME = re.compile(r"[2-9][0-9]{3}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{3}Z")
MEMBER = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def require_sound(act: Act) -> None:
    if act.command is None or act.via is None:
        raise Flaw("It has no command, or no `via`.")
    _require_time(act.time)
    creations = sum([type(part) in (CreateGame, GameCreated) for part in (act.command, *act.events)])
    if creations != (2 if act.number == 1 else 0):
        raise Flaw("The first act creates the game, and no other does.")
    ruled = ruled_in(act)
    if isinstance(act.command, Ruling) != (ruled is not None) or (ruled and len(act.events) > 1):
        raise Flaw("A ruling has exactly one event, `ruled`, and no other act has that event.")
    _require_form(act.command, () if ruled else act.events, act.visibility)
    if ruled and isinstance(act.command, Ruling):
        _require_ruling(act.number, act.command, ruled)


def _require_time(time: str) -> None:
    try:
        datetime.fromisoformat(time if TIME.fullmatch(time) else "")
    except ValueError:
        raise Flaw("Its `time` is not a time such as 2026-03-01T19:04:11.203Z.") from None


def _require_form(command: Command | None, events: tuple[Event, ...], visibility: Visibility) -> None:
    if command is not None and visibility_of(command) is not visibility:
        raise Flaw("Its `visibility` is not that of its command.")
    if isinstance(command, StartSession) and command.session is None:
        raise Flaw("It starts a session that has no number.")
    if isinstance(command, RollingExpression):
        _require_rollable(command)
    for event in events:
        if type(event) not in COMMON_EVENTS:
            continue
        if isinstance(event, Ruled) or (type(event) in MEMBERSHIP_EVENTS and not (command and command.permanent)):
            raise Flaw("It has an event that its command cannot have.")
        if type(event) in SOURCES and type(command) is not SOURCES[type(event)]:
            raise Flaw("It has an event that its command cannot have.")
        if isinstance(event, MemberAdded) and not MEMBER.fullmatch(event.member):
            raise Flaw("It seats a member whose id is not an id.")
        if isinstance(event, SessionStarted | SessionEnded) and event.session < 1:
            raise Flaw("Sessions count from 1.")
        if isinstance(event, RulingRequested) and not isinstance(event.ruling, Ruling):
            raise Flaw("It requests something that is not a ruling.")
        if isinstance(event, Revealed):
            _require_form(None, event.events, visibility)
        if isinstance(event, SeedsCommitted) and command is not None and not command.rotates_seeds:
            raise Flaw("It commits to seeds, which its command does not do.")


def _require_rollable(command: RollingExpression) -> None:
    try:
        parse_for_dice(command.expression)
        if command.dice is not None:
            lay_out(command.entered_for or command.expression, command.dice)
    except Refusal as refusal:
        raise Flaw(f"It could not have been rolled. {refusal.detail}") from None


def _require_ruling(number: int, ruling: Ruling, ruled: Ruled) -> None:
    first = ruled.touches_from
    if not max(1, number - 1 - REACH) <= first < number or ruled.sessions_started > number:
        raise Flaw("The ruling reaches further than a ruling can.")
    named: list[int] = [revision.act for revision in ruled.revisions]
    commands = [revision.command for revision in ruled.revisions if revision.command is not None]
    match ruling:
        case Undo():
            named += ruling.acts
        case Amend() | Insert() if ruling.command is None:
            raise Flaw("The ruling has no command.")
        case Amend() | Insert() if ruling.command is not None:
            named += acts_named(ruling)
            commands.append(ruling.command)
        case Rewind():
            named.append(ruling.to + 1)
        case Redo():
            named.append(ruling.ruling)
    if not all(first <= act < number for act in named):
        raise Flaw("The ruling names an act outside its own reach.")
    if any(command.permanent or isinstance(command, Ruling) for command in commands):
        raise Flaw("The ruling gives an act a command that no ruling can give.")
    for revision in ruled.revisions:
        if revision.inserted_by is not None and not revision.act < revision.inserted_by <= number:
            raise Flaw("The ruling has an insertion that no ruling can have made.")
        _require_form(revision.command, revision.events, revision.visibility)
