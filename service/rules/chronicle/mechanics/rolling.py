"""Throwing a pool, and foretelling it. Each 5 or 6 is a success, unless the game says otherwise."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from events.chronicle.attacks import Attack
from events.chronicle.calls import CallAnswered
from events.chronicle.magic import Cast
from events.chronicle.rolls import HelpGiven, PoolCommand, Purpose, Rolled
from events.chronicle.sheets import Hero
from events.chronicle.words import Difficulty, Ending, RollKind, TurnPart
from events.messages import Event, visibility_of
from events.pools import Part
from events.words import Visibility
from projections.chronicle.odds import TARGETS, counted_successes, hits_in, odds, outcome_of, school_rule
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.conditions import end_conditions
from service.rules.chronicle.mechanics.calls import call_of, difficulty_of
from service.rules.chronicle.mechanics.luck import pay_luck
from service.rules.chronicle.mechanics.pools import (
    Attempt,
    last_die_counts,
    parts_of,
    pays_for_slot,
    size_of,
    total_of,
    with_able_helpers,
)
from service.rules.chronicle.mechanics.settling import settle, verdict
from service.rules.chronicle.talents import spend_talent
from service.rules.chronicle.turns import engage, use_turn
from service.rules.context import Context
from service.rules.previews import Pool, Preview


class RollPreview(Preview, frozen=True, kw_only=True):
    """What a Chronicle command would do. The odds of a Defend are for `unhurt`, `hurt` and `down`."""

    odds_with_luck: Annotated[
        dict[str, float] | None, Meta(description="The odds if 1 Luck is then spent for another success.")
    ] = None


def pool_from(parts: tuple[Part, ...]) -> Pool:
    return Pool(size_of(parts), parts, clamped=size_of(parts) != total_of(parts))


def foretell(
    table: ChronicleTable, parts: tuple[Part, ...], difficulty: Difficulty, needs: int = 1, multiplier: int = 1
) -> Preview:
    pool = pool_from(parts)
    plain, lucky = (odds(pool.dice, table.settings.success_on, difficulty, needs, multiplier, luck) for luck in (0, 1))
    return RollPreview(pool=pool, odds=plain, odds_with_luck=lucky)


def throw(
    context: Context[ChronicleTable],
    attempt: Attempt,
    command: PoolCommand,
    difficulty: Difficulty | None,
    purpose: Purpose | None = None,
    stakes: str | None = None,
) -> Iterator[Event]:
    command = with_able_helpers(context.now, command)
    hero, parts = attempt.hero, parts_of(context.now, attempt, command)
    public = visibility_of(command) is Visibility.PUBLIC
    if public:
        yield from _outlay(context, hero, command, parts)
    faces = context.dice.roll("pool", size_of(parts), entered=command.dice)
    success_on = context.now.settings.success_on
    hits, school = hits_in(faces, success_on), school_rule(purpose)
    roll = Rolled(
        roll=context.number,
        character=hero.id,
        kind=attempt.kind,
        stat=attempt.stat,
        difficulty=difficulty,
        target=TARGETS[difficulty] if difficulty else None,
        parts=parts,
        faces=faces,
        successes=counted_successes(hits, *school),
        outcome=outcome_of(hits, difficulty, *school) if difficulty else None,
        pending=command.window,
        helpers=command.helpers,
        stakes=stakes,
        purpose=purpose,
        success_on=success_on,
    )
    yield roll
    if attempt.kind is RollKind.ATTACK:
        yield from end_conditions(context, hero.id, Ending.ATTACK)
    if not public:
        yield verdict(roll, luck_spent=False)
    elif not roll.pending:
        yield from settle(context, roll, luck_spent=False)


def throw_in_turn(
    context: Context[ChronicleTable], attempt: Attempt, command: Attack | Cast, purpose: Purpose
) -> Iterator[Event]:
    """An attack or a spell takes the turn's roll even if it was called for, and stands if a ruling removes the call."""
    hero = attempt.hero.id
    if call := call_of(context.now, hero, command):
        yield CallAnswered(call.prompt, hero)
    if not command.free:
        yield from use_turn(context, hero, TurnPart.ROLL)
    yield from throw(context, attempt, command, difficulty_of(command, call), purpose, call.stakes if call else None)


def _outlay(
    context: Context[ChronicleTable], hero: Hero, command: PoolCommand, parts: tuple[Part, ...]
) -> Iterator[Event]:
    if pays_for_slot(command) and last_die_counts(parts):
        yield pay_luck(hero, "second_trait")
    if command.talent:
        yield spend_talent(hero, command.talent)
    for helper in command.helpers:
        yield from engage(context, helper, hero.id)
        yield HelpGiven(helper, hero.id)
