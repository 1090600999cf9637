"""Checking each line's `status` against the rulings that come after it in the file."""

from dataclasses import dataclass

from msgspec import UNSET, UnsetType

from events.rulings import REACH, Change
from service.audit.format import BadExport, Flaw
from service.audit.records import PlainAct, PlainRevision, revisions_of

Mark = tuple[str | UnsetType, int | UnsetType]

UNMARKED: Mark = (UNSET, UNSET)
RETRACTED = {Change.UNDONE: "undone", Change.BROKEN: "undone", Change.MOOT: "moot"}


@dataclass(slots=True)
class Claim:
    line: int
    shown: Mark
    allowed: tuple[Mark, ...] = (UNMARKED,)


class Statuses:
    """A line's claim is judged once no ruling can reach its act any more."""

    def __init__(self) -> None:
        self._claims: dict[int, Claim] = {}

    def take(self, line: int, act: PlainAct, shown: Mark) -> None:
        if (beyond := act.number - REACH - 2) > 0:
            _judge(beyond, self._claims.pop(beyond))
        for revision in revisions_of(act):
            if revision.act not in self._claims:
                raise Flaw(f"It revises act {revision.act}, which is beyond its reach.")
            self._claims[revision.act].allowed = _marks_for(revision, act.number)
        self._claims[act.number] = Claim(line, shown)

    def close(self) -> None:
        for number, claim in self._claims.items():
            _judge(number, claim)


def _marks_for(revision: PlainRevision, ruling: int) -> tuple[Mark, ...]:
    if revision.change in RETRACTED:
        return ((RETRACTED[revision.change], ruling),)
    # An act that has come back just as it was played has no status.
    return (("amended", ruling),) if revision.amended else (("restated", ruling), UNMARKED)


def _judge(number: int, claim: Claim) -> None:
    if claim.shown not in claim.allowed:
        shown, due = (
            f"{status or 'changed'} by act {ruling or '?'}" if status or ruling else "untouched"
            for status, ruling in (claim.shown, claim.allowed[0])
        )
        raise BadExport(claim.line, number, f"The line shows it as {shown}, and the rulings leave it {due}.")
