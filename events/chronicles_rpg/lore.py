"""Lore and Misconceptions."""

from typing import Annotated

from msgspec import Meta

from events.chronicles_rpg.content import Lore
from events.messages import Command, Event, Record
from events.words import Id, Name, Text


class Belief(Record, frozen=True):
    """What a character takes to be true or, if not `believed`, knows to be false."""

    text: str
    believed: bool


class WriteLore(Command, frozen=True, tag="chronicles_rpg.write_lore"):
    """GM: read Lore and Misconceptions out of marked-up text. Lines with no markup are Common Lore."""

    id: Annotated[
        Id, Meta(description="Marked passages become `<id>.1`, `<id>.2` and so on. Writing the id again replaces them.")
    ]
    text: Annotated[Text, Meta(pattern=r"\S")]


class RecallLore(Command, frozen=True, tag="chronicles_rpg.recall_lore"):
    """GM: give a character their one blind Knowledge Roll on a piece of Lore or a Misconception."""

    character: Name
    lore: Annotated[Name | None, Meta(description="Its id. Only the GM sees it.")]


class LoreWritten(Event, frozen=True, tag="chronicles_rpg.lore_written"):
    """The Narrator wrote Lore. Others see only what is Common."""

    id: str
    entries: dict[str, Lore]


class LoreRecalled(Event, frozen=True, tag="chronicles_rpg.lore_recalled"):
    """A character searched their memory. Their player sees `belief`; only the GM sees the rest."""

    discloses = True
    character: str
    belief: Belief | None
    lore: str | None
    faces: Annotated[
        tuple[int, ...] | None, Meta(description="Empty if there were no dice to roll, which keeps the try.")
    ]


LoreEvent = LoreWritten | LoreRecalled
