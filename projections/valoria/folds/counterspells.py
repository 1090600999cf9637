"""Each answer to a spell leaves it one fewer to wait on."""

from msgspec.structs import replace

from events.valoria.counterspells import CounterspellEvent, CounterTried
from projections.valoria.state import ValoriaTable


def evolve(table: ValoriaTable, event: CounterspellEvent) -> ValoriaTable:
    spell = table.windows[event.roll]
    spell = replace(spell, waiting=tuple([other for other in spell.waiting if other != event.character]))
    if isinstance(event, CounterTried) and event.joker:
        spell = replace(spell, jokers=(*spell.jokers, event.character))
        if event.wild_die:
            spell = replace(spell, wild_dice=spell.wild_dice | {event.character: event.wild_die})
    return replace(table, windows=table.windows | {spell.roll: spell})
