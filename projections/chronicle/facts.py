"""What Chronicle's events contribute to analytics."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from events.chronicle.costs import CostDue
from events.chronicle.edits import SheetEdited
from events.chronicle.enemies import AddEnemy, EnemyAdded, EnemyFell, EnemyHurt
from events.chronicle.fights import FightJoined, FightStarted, RoundStarted
from events.chronicle.growth import GoalStepReached, UpgradeSpent
from events.chronicle.health import HeroFell, HpLost
from events.chronicle.heroes import HeroCreated
from events.chronicle.luck import LuckGained, LuckSpent
from events.chronicle.magic import Cast, DebtCalled, DebtEdited, DebtGrew, PriceDeferred, PricePaid
from events.chronicle.rolls import Casting, Rolled, RollSettled
from events.chronicle.words import PRICE, RollKind
from events.messages import Command, Event
from projections.chronicle.odds import odds
from projections.chronicle.state import ChronicleTable
from projections.facts import Arrival, CastBegun, CastPrice, CastSettled, DebtChange, Fact, FightTally, Flow, Outcome


def facts(table: ChronicleTable, event: Event) -> Iterable[Fact]:
    """Most events come of rolls, and are spared the search through every other kind."""
    if type(event) is Rolled or type(event) is CostDue:
        return ()
    if type(event) is RollSettled:
        return _outcomes(event)
    if type(event) is LuckGained:
        return _flows(table, event)
    return chain(_flows(table, event), _debts(event), _prices(table, event), _tallies(table, event))


def _outcomes(event: RollSettled) -> Iterator[Fact]:
    if event.difficulty and event.outcome and event.rolled:
        yield Outcome(
            character=event.character,
            kind=event.kind,
            pool=event.pool,
            difficulty=event.difficulty,
            rolled=event.rolled,
            final=event.outcome,
            odds=odds(event.pool, event.success_on, event.difficulty, event.needs, event.multiplier),
        )
    if event.kind is RollKind.CAST and event.outcome:
        yield CastSettled(cast=event.roll, outcome=event.outcome.value)


def _flows(table: ChronicleTable, event: Event) -> Iterator[Flow]:
    match event:
        case LuckGained(character=hero):
            lost = 1 - event.amount - event.repaid
            yield Flow(character=hero, resource="luck", cause=event.cause, amount=event.amount, lost=lost)
        case LuckSpent(character=hero):
            yield Flow(character=hero, resource="luck", cause=event.cause, amount=-event.amount)
        case SheetEdited(character=hero, luck=int(luck)) if luck != table.heroes[hero].luck:
            yield Flow(character=hero, resource="luck", cause="edit", amount=luck - table.heroes[hero].luck)
        case HeroCreated(character=hero) if event.sheet.luck:
            cause = "import" if event.imported else "start"
            yield Flow(character=hero, resource="luck", cause=cause, amount=event.sheet.luck)
        case GoalStepReached(character=hero):
            yield Flow(character=hero, resource="upgrade", cause="goal_step", amount=event.upgrades)
        case UpgradeSpent(character=hero):
            bought = "stat" if event.stat else "trait" if event.trait else "max_hp" if event.extra_hp else "talent"
            yield Flow(character=hero, resource="upgrade", cause=bought, amount=-event.amount)


def _debts(event: Event) -> Iterator[DebtChange]:
    match event:
        case PriceDeferred():
            yield DebtChange(debt=event.debt, character=event.character, change="deferred", weight=event.weight)
        case DebtCalled(payer=payer):
            yield DebtChange(
                debt=event.debt, character=event.character, change="called", weight=event.weight, payer=payer
            )
        case DebtEdited(weight=0):
            yield DebtChange(debt=event.debt, character=event.character, change="called", weight=0)
        case DebtGrew() | DebtEdited():
            yield DebtChange(debt=event.debt, character=event.character, change="grown", weight=event.weight)


def _prices(table: ChronicleTable, event: Event) -> Iterator[CastPrice]:
    match event:
        case PricePaid():
            yield CastPrice(cast=event.roll, paid=PRICE if event.forced else table.prices[event.roll].amount)
        case PriceDeferred(roll=int(roll)):
            yield CastPrice(cast=roll, deferred=event.weight)


def _tallies(table: ChronicleTable, event: Event) -> Iterator[FightTally]:
    fight = event.fight if isinstance(event, FightStarted) else table.fight.id if table.fight else None

    def tally(id_: str | None, hero: str | None = None, *, secret: bool = False, **counts: int) -> Iterator[FightTally]:
        # `id_` may be a hero, a friend or nobody. Only enemies get rows in the report.
        if (enemy := table.enemies.get(id_ or "")) and not enemy.friendly:
            yield FightTally(fight=fight, enemy_id=enemy.id, enemy=enemy.name, character=hero, secret=secret, **counts)

    match event:
        case FightStarted():
            for id_ in event.enemies:
                yield from tally(id_, rounds=1)
        case FightJoined():
            yield from tally(event.character, rounds=1)
        case RoundStarted() if table.fight:
            for id_ in table.fight.enemies:
                yield from () if table.enemies[id_].down else tally(id_, rounds=1)
        case EnemyHurt():
            yield from tally(event.character, event.by, secret=event.concealed, damage_to_enemy=event.amount or 0)
        case EnemyFell():
            yield from tally(event.character, event.by, defeated=1)
        case HpLost():
            yield from tally(event.enemy, event.character, damage_to_heroes=event.amount)
        case HeroFell():
            yield from tally(event.enemy, event.character, heroes_down=1)


def command_facts(table: ChronicleTable, command: Command, events: Sequence[Event]) -> Iterator[Fact]:
    for event in events if isinstance(command, (AddEnemy, Cast)) else ():
        match command, event:
            case AddEnemy(bestiary=entry), EnemyAdded(character=id_):
                yield Arrival(enemy_id=id_, entry=entry, secret=True)
            case Cast(link=link), Rolled(roll=roll, character=caster, purpose=Casting(school=school)):
                yield CastBegun(cast=roll, character=caster, school=school, link=link.value)
