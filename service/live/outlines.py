"""A stored ruling, cut at its revisions and not decoded, so that reading a few of them costs only those few."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from events.rulings import Change
from events.words import Visibility


class Piece(Struct, gc=False):
    """As much of a revision as it takes to tell whether it is needed."""

    act: int
    change: str
    retracted: bool
    visibility: str
    events: Raw
    audience: list[str] | None = None
    inserted_by: int | None = None
    repeated: bool = False
    stored: Raw = Raw()

    @property
    def leaves_nothing(self) -> bool:
        """Whether it takes its act out in a way that every viewer can tell, with no event left to fold."""
        seen = self.audience is None and (self.retracted or self.visibility == Visibility.PUBLIC)
        return seen and self.change in (Change.UNDONE, Change.BROKEN, Change.MOOT) and self.events == Raw(b"[]")


_pieces = json.Decoder(Piece)


class Outline:
    def __init__(self, number: int, stored: bytes) -> None:
        self.number = number
        self._act = json.decode(stored, type=dict[str, Raw])
        (self._ruled,) = json.decode(self._act["events"], type=list[dict[str, Raw]])
        pieces = [
            replace(_pieces.decode(raw), stored=raw) for raw in json.decode(self._ruled["revisions"], type=list[Raw])
        ]
        self._pieces = sorted(pieces, key=attrgetter("act"))

    def pieces(self, after: int, upto: int) -> list[Piece]:
        start, stop = (bisect_right(self._pieces, number, key=attrgetter("act")) for number in (after, upto))
        return self._pieces[start:stop]

    def only(self, pieces: Iterable[Piece]) -> bytes:
        """The ruling as if it had made only these revisions, and raised no objection."""
        ruled = {"revisions": [piece.stored for piece in pieces], "waived": [], "broken": [], "masking": []}
        return json.encode({**self._act, "events": [{**self._ruled, **ruled}]})
