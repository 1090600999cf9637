"""A game as one member sees it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.actions import Action
from events.chronicles_rpg.content import Lore, RpgSettings
from events.chronicles_rpg.lore import Belief
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Seal
from events.chronicles_rpg.words import LoreTier, Stage
from events.messages import Record
from projections.chronicles_rpg.mechanics.resources import (
    available,
    chapters_left,
    deeds_left,
    familiarity_left,
    full_purse,
    owed,
    twists_left,
)
from projections.chronicles_rpg.state import Combat, Legend, Recall, RpgTable
from projections.views import View, Viewer, remembered


class PurseView(Record, frozen=True):
    """Spotlight or Surge."""

    max: int
    available: int
    spent: dict[Stage, int]
    stolen: dict[Stage, int]


class LegendView(Record, frozen=True):
    """What a player has left."""

    chapters: int
    deeds: int
    familiarity: int
    spotlight: PurseView
    seals: dict[str, Seal]
    owed: Annotated[dict[str, int], Meta(description="By resource: what is overspent, and comes out of the next gain.")]


class RpgView(View, frozen=True, kw_only=True):
    """A ChroniclesRPG game. Only `plot`, `lore`, `lore_tried` and `beliefs` differ between viewers."""

    settings: RpgSettings = RpgSettings()
    chapter: int
    last_chapter: int | None
    ended: bool
    sheets: dict[str, Sheet]
    legends: Annotated[dict[str, LegendView], Meta(description="By member.")]
    surge: PurseView
    twists: int
    owed: Annotated[dict[str, int], Meta(description="The Twists and Surge that the Narrator has overspent.")]
    debts: Annotated[tuple[str, ...], Meta(description="Always empty in this game.")] = ()
    combat: Combat | None
    actions: Annotated[dict[int, Action], Meta(description="What has yet to resolve, by the act that began it.")]
    glimpse: Annotated[int | None, Meta(description="The Action that a Glimpse could take back now.")]
    plot: Annotated[
        dict[str, tuple[int | None, ...]], Meta(description="Unused Plot Dice. Only the GM sees their numbers.")
    ]
    lore: Annotated[dict[str, Lore], Meta(description="Common Lore or, for the GM, all of it.")]
    lore_tried: Annotated[
        dict[str, tuple[str, ...]], Meta(description="For the GM: what each character has had their Roll on.")
    ]
    beliefs: Annotated[dict[str, tuple[Belief, ...]], Meta(description="What your own characters have recalled.")]


def view(table: RpgTable, viewer: Viewer) -> RpgView:
    owners = [*(sheet.owner for sheet in table.sheets.values() if sheet.owner), *table.legends]
    chapter = table.chapter
    return RpgView(
        chapter=chapter,
        last_chapter=table.last_chapter,
        ended=table.ended,
        sheets=table.sheets,
        legends={owner: _legend(table.legend(owner), chapter) for owner in owners},
        surge=_purse(table, None),
        twists=twists_left(table),
        owed=owed(table, None),
        combat=table.combat,
        actions=table.actions,
        glimpse=table.hindsight.roll if table.hindsight else None,
        plot={id_: numbers if viewer.is_gm else masked(numbers) for id_, numbers in table.plot.items()},
        lore=_lore(table.content.lore, table.lore, viewer.is_gm),
        lore_tried=_tried(table.recalls) if viewer.is_gm else {},
        beliefs=dict(_beliefs(table, viewer)) if table.recalls else {},
    )


@remembered
def _legend(legend: Legend, chapter: int) -> LegendView:
    # A Legend's view depends only on these arguments, so it can be cached and shared between states.
    alone = RpgTable(chapters_passed=chapter - 1, legends={"": legend})
    left = (chapters_left(alone, ""), deeds_left(alone, ""), familiarity_left(alone, ""))
    return LegendView(*left, _purse(alone, ""), legend.seals, owed(alone, ""))


def _purse(table: RpgTable, owner: str | None) -> PurseView:
    purse = table.purse(owner)
    return PurseView(full_purse(table, owner), available(table, owner), purse.spent, purse.stolen)


def masked(numbers: tuple[int | None, ...]) -> tuple[int | None, ...]:
    return (None,) * len(numbers)


def common_lore(entries: dict[str, Lore]) -> dict[str, Lore]:
    return {id_: lore for id_, lore in entries.items() if lore.tier is LoreTier.COMMON}


@remembered
def _lore(library: dict[str, Lore], written: dict[str, Lore], everything: bool) -> dict[str, Lore]:
    return library | written if everything else common_lore(library) | common_lore(written)


@remembered
def _tried(recalls: dict[str, dict[str, Recall]]) -> dict[str, tuple[str, ...]]:
    return {character: tuple(id_ for id_ in own if own[id_].tried) for character, own in recalls.items()}


def _beliefs(table: RpgTable, viewer: Viewer) -> Iterator[tuple[str, tuple[Belief, ...]]]:
    for character, own in table.recalls.items():
        if knows_mind_of(table, character, viewer):
            yield character, tuple([recall.belief for recall in own.values() if recall.belief])


def knows_mind_of(table: RpgTable, character: str, viewer: Viewer) -> bool:
    sheet = table.sheets.get(character)
    return viewer.sees_secrets_of(sheet.owner if sheet else None)
