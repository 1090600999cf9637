"""What ChroniclesRPG contributes to analytics."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, RollSettled
from events.chronicles_rpg.characters import AddEnemy, CharacterCreated, EnemyAdded
from events.chronicles_rpg.fates import FateSpent, FatesRolled
from events.chronicles_rpg.fights import FightJoined, FightStarted, RoundStarted
from events.chronicles_rpg.glimpses import Glimpsed
from events.chronicles_rpg.harm import Defeated, Harmed, Shattered
from events.chronicles_rpg.legends import ResourceSpent
from events.chronicles_rpg.plot_dice import PlotDieUsed
from events.chronicles_rpg.spotlight import Refreshed, SealChanged, SpotlightSealed, SpotlightSpent
from events.chronicles_rpg.words import Kind, Result
from events.messages import Command, Event
from projections.chronicles_rpg.mechanics.resources import currency
from projections.chronicles_rpg.mechanics.verdicts import awaited, roller_of, succeeding
from projections.chronicles_rpg.odds import odds_of
from projections.chronicles_rpg.state import RpgTable, active
from projections.facts import Arrival, Fact, FightTally, Flow, Outcome


def facts(table: RpgTable, event: Event) -> Iterator[Fact]:
    match event:
        case RollSettled() if event.roll in table.actions:
            yield from _outcome(table.actions[event.roll], event)
        case ResourceSpent():
            yield Flow(character=event.character, resource=event.resource, cause=event.cause, amount=-event.amount)
        case SpotlightSpent():
            resource = currency(event.legend).lower()
            for name, amount in ((resource, event.spent), (f"stolen_{resource}", event.stolen)):
                if amount:
                    yield Flow(character=event.character, resource=name, cause=event.cause, amount=-amount)
        case Refreshed() if event.recovered:
            resource, cause = currency(event.legend).lower(), f"{event.refresh}_refresh"
            yield Flow(character=None, resource=resource, cause=cause, amount=event.recovered)
        case SpotlightSealed():
            yield Flow(character=event.seal.character, resource="spotlight", cause="seal", amount=-event.seal.amount)
        case SealChanged():
            yield Flow(character=None, resource="spotlight", cause="unseal", amount=event.freed)
        case FatesRolled():
            yield Flow(character=event.character, resource="fate", cause="story", amount=len(event.fates))
        case FateSpent():
            cause = "critical" if event.roll is None else "replace"
            yield Flow(character=event.character, resource="fate", cause=cause, amount=-1)
        case Glimpsed():
            yield Flow(character=event.character, resource="glimpse", cause="take_back", amount=-1)
        case PlotDieUsed():
            yield Flow(character=event.character, resource="plot_die", cause=event.effect.value, amount=-1)
        case _:
            yield from _tallies(table, event)


def command_facts(table: RpgTable, command: Command, events: Sequence[Event]) -> Iterator[Fact]:
    """Player Characters count as arrivals too: one who is Lost becomes a foe, and may reuse an enemy's id."""
    entry = command.bestiary if isinstance(command, AddEnemy) else None
    for event in events:
        if isinstance(event, EnemyAdded | CharacterCreated):
            yield Arrival(enemy_id=event.character, entry=entry)


def _outcome(action: Action, event: RollSettled) -> Iterator[Fact]:
    fell = replace(action, sides=action.fell or action.sides)
    if (roller := roller_of(fell)) and not awaited(fell):
        # When Goons attack, their target rolls, so the outcome is counted for the target.
        mine = roller is fell.sides[0]
        names = [Result.SUCCESS.value, Result.FAILURE.value][:: 1 if mine else -1]
        yield Outcome(
            character=roller.character,
            kind=action.kind if mine else "defence",
            pool=len(roller.faces or ()),
            difficulty=f"{action.threshold}+" if action.threshold else "short" if action.kind == "short" else "opposed",
            rolled=names[not succeeding(fell)],
            final=names[event.outcome is Result.FAILURE],
            odds=dict(zip(names, odds_of(fell).values(), strict=True)),
        )


def _tallies(table: RpgTable, event: Event) -> Iterator[Fact]:
    fight = event.fight if isinstance(event, FightStarted) else table.combat.id if table.combat else None

    def tally(enemy: str | None, character: str | None, **amounts: int) -> Iterator[Fact]:
        sheet = table.sheets.get(enemy or "")
        if sheet and not sheet.is_pc and (fight or sheet.kind is not Kind.OBJECT):
            yield FightTally(
                fight=fight, enemy_id=sheet.id, enemy=sheet.name, character=character, secret=False, **amounts
            )

    for character in _beginning_a_round(table, event):
        if active(table.sheets[character]):
            yield from tally(character, None, rounds=1)
    match event:
        case Harmed() if table.sheets[event.character].is_pc:
            yield from tally(event.by, event.character, damage_to_heroes=event.amount)
        case Harmed():
            yield from tally(event.character, event.by, damage_to_enemy=event.amount)
        case Shattered():
            yield from tally(event.by, event.character, heroes_down=1)
        case Defeated():
            yield from tally(event.character, event.by, defeated=1)


def _beginning_a_round(table: RpgTable, event: Event) -> Sequence[str]:
    """One who joins late is counted in the round under way. One who only changes place was counted already."""
    match event:
        case FightStarted():
            return event.order
        case RoundStarted() if table.combat:
            return table.combat.order
        case FightJoined() if table.combat and event.character not in table.combat.order:
            return (event.character,)
    return ()
