"""Sentences for Lore and Misconceptions."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.lore import LoreEvent, LoreRecalled, LoreWritten
from events.chronicles_rpg.words import LoreTier
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import name_in
from projections.prose import because, counted, spaced


def narrate(view: RpgView, event: LoreEvent) -> Iterator[str]:
    match event:
        case LoreWritten():
            common = [lore.text for lore in event.entries.values() if lore.tier is LoreTier.COMMON]
            hidden = len(event.entries) - len(common)
            told = [because("Everyone knows", text) for text in common]
            yield " ".join(told + [f"The Narrator writes {counted(hidden, 'secret')}."] * bool(hidden))
        case LoreRecalled(belief=belief):
            who = name_in(view, event.character)
            blind = "" if event.faces is None else f" ({event.lore}: {spaced(event.faces) or 'no dice'})"
            if belief is None:
                yield f"{who} thinks back{blind}."
            else:
                yield because(f"{who} {'recalls' if belief.believed else 'knows this to be false'}{blind}", belief.text)
        case _:
            assert_never(event)
