"""Erasing an act's free text: the one change that stored acts ever undergo."""

from typing import Annotated

from msgspec import Meta

from events.messages import Command, Event, Record
from events.words import ActNumber, Text

# What an erased term of an expression is named. Its own square brackets make that `[erased]`.
ERASED_TERM = "erased"


class EraseText(Command, frozen=True, tag="erase_text"):
    """Remove an act's free text and every copy of it, for good. For the GM, or the author of a note."""

    permanent = True

    act: ActNumber
    reason: Text | None = None


class Scrub(Record, frozen=True):
    """An act whose stored bytes were replaced. It keeps its own `digest` and `hash`."""

    act: int
    digest: Annotated[str, Meta(description="The digest of the bytes that took their place.")]
    secret: Annotated[bool, Meta(description="Only its sealed part changed, so only the GM is told.")] = False


class TextErased(Event, frozen=True, tag="text_erased"):
    """An act's free text was erased. Any state from before may hold the words, so read it again."""

    act: int
    reason: str | None
    scrubbed: tuple[Scrub, ...] = ()


class ScrubsInherited(Event, frozen=True, tag="scrubs_inherited"):
    """A fork vouches for the scrubbed acts that it copied, since it may lack the acts that erased their text."""

    scrubbed: tuple[Scrub, ...]


ErasureEvent = TextErased | ScrubsInherited
