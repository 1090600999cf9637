"""Sentences for Lore and Misconceptions."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.lore import LoreEvent, LoreRecalled, LoreWritten
from events.chronicles_rpg.words import LoreTier
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in, showing
from projections.lines import Sentence
from projections.prose import because, counted


def narrate(view: RpgView, event: LoreEvent) -> Iterator[Sentence]:
    match event:
        case LoreWritten():
            common = [lore.text for lore in event.entries.values() if lore.tier is LoreTier.COMMON]
            hidden = len(event.entries) - len(common)
            yield from (because("Everyone knows", text) for text in common)
            if hidden:
                yield f"The Narrator writes {counted(hidden, 'secret')}."
        case LoreRecalled(belief=belief):
            who = name_in(view, event.character)
            if event.faces:
                yield showing(f"{who} rolls Knowledge for {event.lore}", event.faces, view.settings.default_threshold)
            elif event.faces is not None:
                yield f"{who} has no dice to roll for {event.lore}."
            if belief is None:
                yield f"{who} thinks back."
            else:
                yield because(f"{who} {'recalls' if belief.believed else 'knows this to be false'}", belief.text)
        case _:
            assert_never(event)
