"""What Chronicle's events contribute to analytics."""

from collections.abc import Iterator

from events.chronicle.edits import SheetEdited
from events.chronicle.enemies import EnemyFell, EnemyHurt
from events.chronicle.fights import FightJoined, FightStarted, RoundStarted
from events.chronicle.growth import GoalStepReached, UpgradeSpent
from events.chronicle.health import HeroFell, HpLost
from events.chronicle.heroes import HeroCreated
from events.chronicle.luck import LuckGained, LuckSpent
from events.chronicle.magic import DebtCalled, DebtEdited, DebtGrew, PriceDeferred
from events.chronicle.rolls import RollSettled
from events.messages import Event
from projections.chronicle.odds import odds
from projections.chronicle.state import ChronicleTable
from projections.facts import DebtChange, Fact, FightTally, Flow, Outcome


def facts(table: ChronicleTable, event: Event) -> Iterator[Fact]:
    if isinstance(event, RollSettled) and event.difficulty and event.outcome and event.rolled:
        yield Outcome(
            character=event.character,
            kind=event.kind.value,
            pool=event.pool,
            difficulty=event.difficulty.value,
            rolled=event.rolled.value,
            final=event.outcome.value,
            odds=odds(event.pool, event.difficulty, event.needs, event.multiplier),
        )
    yield from _flows(table, event)
    yield from _debts(event)
    yield from _tallies(table, event)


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
            yield Flow(character=hero, resource="luck", cause="import", amount=event.sheet.luck)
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


def _tallies(table: ChronicleTable, event: Event) -> Iterator[FightTally]:
    def tally(fight: int, enemy: str, hero: str | None = None, *, secret: bool = False, **counts: int) -> FightTally:
        name = table.enemies[enemy].name
        return FightTally(fight=fight, enemy_id=enemy, enemy=name, character=hero, secret=secret, **counts)

    if isinstance(event, FightStarted):
        yield from (tally(event.fight, enemy, rounds=1) for enemy in event.enemies)
    if (fight := table.fight) is None:
        return
    match event:
        case FightJoined() if event.character in table.enemies:
            yield tally(fight.id, event.character, rounds=1)
        case RoundStarted():
            yield from (tally(fight.id, enemy, rounds=1) for enemy in fight.enemies if not table.enemies[enemy].down)
        case EnemyHurt():
            yield tally(fight.id, event.character, event.by, secret=event.concealed, damage_to_enemy=event.amount or 0)
        case EnemyFell():
            yield tally(fight.id, event.character, event.by, defeated=1)
        case HpLost(enemy=str(enemy)) if enemy in table.enemies:
            yield tally(fight.id, enemy, event.character, damage_to_heroes=event.amount)
        case HeroFell(enemy=str(enemy)) if enemy in table.enemies:
            yield tally(fight.id, enemy, event.character, heroes_down=1)
