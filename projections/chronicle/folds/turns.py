"""The fold of turns."""

from typing import assert_never

from msgspec.structs import replace

from events.chronicle.turns import Acted, TurnEnded, TurnEvent, TurnUsed
from events.chronicle.words import TurnPart
from projections.chronicle.state import ChronicleTable, fight_in, with_fight


def evolve(table: ChronicleTable, event: TurnEvent) -> ChronicleTable:
    match event:
        case TurnUsed(character=id_):
            if (before := fight_in(table).turn) and before != id_:
                table = _turn_ended(table, before)
            return with_fight(turn_used(table, id_, event.part), turn=id_)
        case TurnEnded():
            return _turn_ended(table, event.character)
        case Acted():
            return table
        case _:
            assert_never(event)


def turn_used(table: ChronicleTable, hero: str, part: TurnPart) -> ChronicleTable:
    if (fight := table.fight_of(hero)) is None or part in (turn := fight.turn_of(hero)).used:
        return table
    return with_fight(table, turns=fight.turns | {hero: replace(turn, used=(*turn.used, part))})


def _turn_ended(table: ChronicleTable, hero: str) -> ChronicleTable:
    fight = fight_in(table)
    turns = fight.turns | {hero: replace(fight.turn_of(hero), done=True)}
    return with_fight(table, turns=turns, turn=None if fight.turn == hero else fight.turn)
