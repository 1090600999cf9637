"""Which acts and characters a ruling is about, and who may know that."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.act import Act
from events.messages import Command
from events.rulings import Amend, Change, Insert, Redo, Revision, Rewind, Undo, ruled_in
from events.words import Visibility
from projections.projection import AnyProjection
from projections.showing.redaction import redact
from projections.showing.steps import Step
from projections.views import SPECTATOR

# The players who may see something, besides the GM. None is everyone.
Audience = tuple[str, ...] | None
GM_ALONE: Audience = ()

ORDERED = (Change.UNDONE, Change.AMENDED, Change.RESTORED)


class Target(NamedTuple):
    """An act that a ruling is about, as it was played: all of it, and what a spectator saw."""

    whole: Act
    open: Act


def audience_of(act: Act | Revision) -> Audience:
    if act.visibility is Visibility.PUBLIC:
        return None
    return (act.member,) if act.visibility is Visibility.PRIVATE and act.member else GM_ALONE


def character_of(projection: AnyProjection, act: Act) -> str | None:
    return projection.actor_in(act.command) or next(filter(None, map(projection.actor_in, act.events)), None)


def named_by(act: Act) -> int | None:
    """The act that a ruling is filed under: the first, if it names several. A rewind names none in particular."""
    match act.command:
        case Undo(acts=acts):
            return min(acts)
        case Amend(act=number) | Redo(ruling=number):
            return number
    return None


def targets_of(act: Act) -> list[int]:
    """In order, the acts that a ruling names, or else those that it takes away or brings back."""
    if (ruled := ruled_in(act)) is None:
        return []
    if isinstance(act.command, Undo):
        return sorted(act.command.acts)
    revisions = ruled.revisions if isinstance(act.command, Rewind | Redo) else ()
    ordered = {
        one.inserted_by or one.act
        for one in revisions
        if one.audience is None and not one.repeated and (one.retracted or one.change in ORDERED)
    }
    return sorted(ordered.union(filter(None, [named_by(act)])))


def subjects(projection: AnyProjection, step: Step, targets: Sequence[Target]) -> set[tuple[str, Audience]]:
    """The character of each of a ruling's targets, with who can tell that it is theirs."""
    return {(character, audience) for character, audience in _subjects(projection, step, targets) if character}


def _subjects(
    projection: AnyProjection, step: Step, targets: Sequence[Target]
) -> Iterator[tuple[str | None, Audience]]:
    for whole, open_part in targets:
        yield character_of(projection, open_part) or projection.actor_in(_brought_by(open_part)), None
        yield character_of(projection, whole), audience_of(whole) or GM_ALONE
    # The command that a ruling brings may be another character's.
    if brought := _brought_by(step.act):
        yield projection.actor_in(_brought_by(redact(projection, step.after, step.act, SPECTATOR))), None
        amended = targets[0].whole if isinstance(step.act.command, Amend) and targets else step.act
        yield projection.actor_in(brought), audience_of(amended) or GM_ALONE


def _brought_by(act: Act) -> Command | None:
    return act.command.command if isinstance(act.command, Amend | Insert) else None
