"""A row of each report, and of the event feed. Rows are flat, so that each is also a line of CSV."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from events.dice import Source
from events.messages import Record
from events.words import Document, Visibility
from projections.analytics.fairness import Verdict

MemberName = Annotated[str | None, Meta(description="The member's present name. Null if none, or if games differ.")]


class DiceRow(Record, frozen=True):
    """The dice of one size in one member's acts, from one source."""

    member: str | None
    source: Source
    dice: int
    ones: int
    twos: int
    threes: int
    fours: int
    fives: int
    sixes: int
    chi_square: Annotated[float, Meta(description="Against a fair die, on one degree of freedom fewer than its sides.")]
    p_value: Annotated[float, Meta(description="How often fair dice are at least this uneven.")]
    verdict: Verdict
    text: Annotated[str, Meta(description="The verdict, as plain text to show.")]
    member_name: MemberName
    sides: int
    counts: Annotated[str, Meta(description="How often each face came up, from 1, with spaces between.")]


class OutcomeRow(Record, frozen=True):
    """One outcome of the rolls of one pool and difficulty."""

    ruleset: str
    pool: int
    difficulty: str
    outcome: str
    rolls: Annotated[int, Meta(description="All rolls of this pool and difficulty, whatever their outcome.")]
    observed: Annotated[int, Meta(description="How many had this outcome as the dice fell.")]
    expected: Annotated[float, Meta(description="How many should have, by the exact odds.")]
    final: Annotated[int, Meta(description="How many ended with it, after whatever was spent to change them.")]
    observed_share: float
    odds: Annotated[float, Meta(description="The exact chance, from 0 to 1; the mean, where rolls had other terms.")]


class ResourceRow(Record, frozen=True):
    """How a resource came and went for one cause."""

    ruleset: str
    resource: str
    cause: str
    times: int
    gained: int
    spent: int
    lost: Annotated[int, Meta(description="What would have been gained too, but for a cap.")]


class DebtRow(Record, frozen=True):
    """One thing that happened to one character's debts."""

    ruleset: str
    character: Annotated[str, Meta(description="The debtor.")]
    change: Literal["deferred", "grown", "called"]
    payer: Annotated[str | None, Meta(description="Who paid, for debts that were called.")]
    times: int
    weight: Annotated[int, Meta(description="The sum of the debts' weights, each just after the change.")]
    heaviest: int


class FightRow(Record, frozen=True):
    """The fights against enemies of one name or bestiary entry, and the blows traded outside any fight."""

    ruleset: str
    enemy: str
    fights: int
    met: Annotated[int, Meta(description="How many were fought: three in one fight count three.")]
    defeated: int
    rounds: Annotated[int, Meta(description="Summed over the fights: the rounds that the longest-lasting one stood.")]
    damage_to_enemy: int
    damage_to_heroes: int
    heroes_down: int
    bestiary: Annotated[str | None, Meta(description="With `by=bestiary`: the entry, if you may know it.")] = None


class MagicRow(Record, frozen=True):
    """The casts of one school, by one link, that had one outcome."""

    ruleset: str
    school: Annotated[str, Meta(description="Or the suit, in a game of cards.")]
    link: str | None
    outcome: Annotated[str | None, Meta(description="Null for casts that are not settled yet.")]
    casts: int
    price_paid: int
    price_deferred: int


class SessionRow(Record, frozen=True):
    """One member's part in one session."""

    game: str
    session: int
    started: datetime
    ended: Annotated[datetime, Meta(description="The time of its latest act.")]
    minutes: float
    session_acts: int
    member: str | None
    acts: int
    share: Annotated[float, Meta(description="Of the session's acts, from 0 to 1.")]
    member_name: MemberName


class RulingRow(Record, frozen=True):
    """One member's rulings of one kind about one type of command, and how many acts they changed in each way."""

    member: str | None
    ruling: Literal["undo", "amend", "rewind", "redo", "insert"]
    command: Annotated[
        str | None,
        Meta(
            description="The type inserted, or that of the first act named. Null for a rewind, or if hidden from you."
        ),
    ]
    rulings: int
    undone: int
    amended: int
    restated: int
    moot: int
    broken: int
    restored: int
    member_name: MemberName


class EventRow(Record, frozen=True):
    """An event of the corrected history."""

    game: str
    ruleset: str
    act: int
    position: Annotated[int, Meta(description="Among the events that you see in this act, from 1.")]
    time: str
    session: int | None
    member: str | None
    visibility: Visibility
    command: Annotated[str | None, Meta(description="The type of the act's command.")]
    type: str
    character: str | None
    hash: Annotated[str, Meta(description="The act's hash, which is the same in every fork and import.")]
    data: Annotated[Document, Meta(description="The event's other fields. In CSV, as JSON text.")]
    member_name: MemberName
