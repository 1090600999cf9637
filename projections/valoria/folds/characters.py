"""Who is in the game."""

from typing import assert_never

from msgspec.structs import asdict, replace

from events.valoria.characters import CharacterCreated, CharacterEvent, CharacterRemoved
from events.valoria.sheets import Sheet
from projections.table import without
from projections.valoria.state import ValoriaTable

REMEMBERED = 100


def evolve(table: ValoriaTable, event: CharacterEvent) -> ValoriaTable:
    id_ = event.character
    match event:
        case CharacterCreated():
            sheet = Sheet(id=id_, **without(asdict(event), "character"))
            return replace(table, sheets=table.sheets | {id_: sheet}, hands=table.hands | {id_: ()})
        case CharacterRemoved():
            calls = {call.prompt: call for call in table.calls.values() if call.character != id_}
            table = replace(table, removed=(*table.removed, id_)[-REMEMBERED:])
            return replace(table, sheets=without(table.sheets, id_), hands=without(table.hands, id_), calls=calls)
        case _:
            assert_never(event)
