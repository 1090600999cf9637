"""What each event tells analytics. Cards are counted and never named, so no fact is secret."""

from collections.abc import Iterator, Sequence

from events.messages import Command, Event
from events.valoria.characters import AddEnemy, CharacterCreated
from events.valoria.edits import SheetEdited
from events.valoria.fights import FightJoined, RoundStarted
from events.valoria.hands import CardMoved, CardsDiscarded, CardsDrawn, DeckShuffled, Pile
from events.valoria.rolls import RollSettled
from events.valoria.spells import SpellCast, SpellSettled
from events.valoria.words import Side
from events.valoria.wounds import Healed, Wounded
from projections.facts import Arrival, CastBegun, CastSettled, Fact, FightTally, Flow, Outcome
from projections.valoria.odds import odds_against_difficulty, odds_against_pool
from projections.valoria.state import ValoriaTable


def facts(table: ValoriaTable, event: Event) -> Iterator[Fact]:
    match event:
        case RollSettled():
            yield _outcome(event)
        case SpellCast(spell=spell):
            yield CastBegun(cast=spell.roll, character=spell.character, school=spell.suit.value, link=spell.means)
        case SpellSettled():
            yield CastSettled(cast=event.roll, outcome=event.result)
        case Wounded():
            yield from _flow(event.character, "wounds", event.cause, event.amount)
            yield from _blow(table, event)
        case Healed():
            yield from _flow(event.character, "wounds", event.cause, -event.amount)
        case SheetEdited(wounds=int(wounds)):
            yield from _flow(event.character, "wounds", "edit", wounds - table.sheets[event.character].wounds)
        case CardsDrawn():
            yield from _flow(event.character, "cards", event.cause, event.count)
        case CardsDiscarded():
            yield from _flow(event.character, "cards", event.cause, -len(event.cards))
        case DeckShuffled():
            yield from _flow(event.character, "cards", "unplayed", -table.sheets[event.character].hand_size)
        case CardMoved():
            yield from _flow(
                event.character, "cards", event.cause, (event.to is Pile.HAND) - (event.source is Pile.HAND)
            )
        case RoundStarted() | FightJoined() if combat := table.combat:
            # A latecomer has missed the start of the round that they join.
            counted = combat.characters if isinstance(event, RoundStarted) else event.characters if combat.round else ()
            for sheet in (table.sheets[id_] for id_ in counted):
                if sheet.side is Side.FOES and sheet.able:
                    yield FightTally(fight=combat.id, enemy_id=sheet.id, enemy=sheet.name, rounds=1)


def command_facts(table: ValoriaTable, command: Command, events: Sequence[Event]) -> Iterator[Fact]:
    entry = command.bestiary if isinstance(command, AddEnemy) else None
    return (Arrival(enemy_id=event.character, entry=entry) for event in events if isinstance(event, CharacterCreated))


def _outcome(roll: RollSettled) -> Outcome:
    if roll.difficulty is None:
        odds = odds_against_pool(roll.pool, roll.opposing_pool or 0)
    else:
        odds = odds_against_difficulty(roll.pool, roll.difficulty)
    return Outcome(
        character=roll.character,
        kind=roll.kind.value,
        pool=roll.pool,
        difficulty=str(roll.difficulty or "opposed"),
        rolled=roll.outcome.value,
        final=roll.outcome.value,
        odds=odds,
    )


def _flow(character: str, resource: str, cause: str, amount: int) -> Iterator[Flow]:
    if amount:
        yield Flow(character=character, resource=resource, cause=cause, amount=amount)


def _blow(table: ValoriaTable, event: Wounded) -> Iterator[FightTally]:
    if not event.amount:
        return
    fight = table.combat.id if table.combat and table.fighting(event.character) else None
    victim, attacker = table.sheets[event.character], table.sheets.get(event.by or "")
    felled = int(event.wounds == event.max_wounds)
    if victim.side is Side.FOES:
        yield FightTally(
            fight=fight,
            enemy_id=victim.id,
            enemy=victim.name,
            character=event.by,
            damage_to_enemy=event.amount,
            defeated=felled,
        )
    elif attacker and attacker.side is Side.FOES:
        yield FightTally(
            fight=fight,
            enemy_id=attacker.id,
            enemy=attacker.name,
            character=victim.id,
            damage_to_heroes=event.amount,
            heroes_down=felled,
        )
