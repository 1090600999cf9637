"""The dice of one act: drawn from the seeds in live play, and kept through rulings."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from events.dice import Draw, Origin, Source


class Seeds(NamedTuple):
    """The live seeds, and the act that committed to them."""

    act: int
    open: bytes
    secret: bytes

    def face(self, origin: Origin, secret: bool, label: str, index: int, sides: int) -> int:
        return origin.face(self.secret if secret else self.open, label, index, sides)


class LookingAhead(Exception):
    """Going on would show a die or a secret to someone who has not played yet."""


class Dice:
    """Labels name a draw's purpose ("pool", "defence.oren"), never its position, so that a ruling finds it again."""

    def __init__(
        self,
        seeds: Seeds | None,
        number: int,
        nonce: str | None = None,
        *,
        secret: bool = False,
        kept: Sequence[Draw] | None = None,
        prefix: str = "",
        member: str | None = None,
        entropy: str | None = None,
    ) -> None:
        """With no seeds, the first draw raises `LookingAhead`. In a ruling, `kept` is all that the act ever drew.

        `prefix` keeps the labels of an inserted command apart from those of the act whose number it draws under.
        """
        self.draws: list[Draw] = []
        self._seeds = seeds
        # A ruling's preview shows its dice, so they must not be ones that an `entropy` would give.
        self._origin = Origin(number, nonce, member, entropy if kept is None else None)
        self._prefix = prefix
        self._secret = secret
        self._kept = kept or ()
        self._source = Source.SERVER if kept is None else Source.RULED
        self._uses: dict[str, int] = {}

    def roll(
        self, label: str, count: int, *, entered: Sequence[int] | None = None, secret: bool = False, sides: int = 6
    ) -> tuple[int, ...]:
        """`count` dice. `entered` is the command's `dice`, for its own pool. Only the GM sees a `secret` draw."""
        if count <= 0:
            return ()
        seeds, label, secret = self._begin(label, secret)
        if not (self._kept or entered):
            faces = tuple([seeds.face(self._origin, secret, label, index, sides) for index in range(count)])
            self.draws.append(
                Draw(label=label, source=self._source, faces=faces, sides=sides, seed=seeds.act, secret=secret)
            )
            return faces
        known: dict[int, tuple[int, Source, int | None]] = {}
        for draw in self._kept:
            if draw.label == label and draw.choice is None and draw.secret == secret and draw.seed is not None:
                for index, face in enumerate(draw.faces, draw.first):
                    known.setdefault(index, (face, draw.source, draw.seed))
        known |= {index: (face, Source.ENTERED, None) for index, face in enumerate(entered or ())}
        dice = [
            known.get(index) or (seeds.face(self._origin, secret, label, index, sides), self._source, seeds.act)
            for index in range(count)
        ]
        first = 0
        for (source, origin), run in groupby(dice, lambda one: (one[1], one[2])):
            faces = tuple([face for face, _, _ in run])
            self.draws.append(
                Draw(label=label, source=source, faces=faces, sides=sides, first=first, seed=origin, secret=secret)
            )
            first += len(faces)
        return tuple([face for face, _, _ in dice])

    def enter(self, label: str, faces: Sequence[int], sides: Sequence[int], *, secret: bool = False) -> None:
        """Record the first `faces` of the command's `dice`, where they are of mixed sizes. `sides` is for each."""
        if not faces:
            return
        _, label, secret = self._begin(label, secret)
        for size, run in groupby(range(len(faces)), sides.__getitem__):
            places = list(run)
            shown = tuple([faces[place] for place in places])
            self.draws.append(
                Draw(label=label, source=Source.ENTERED, faces=shown, sides=size, first=places[0], secret=secret)
            )

    def pick(self, label: str, options: Sequence[str], *, secret: bool = False) -> str:
        """One of `options`, evenly. A ruling keeps the earlier pick for as long as it is still on offer."""
        seeds, label, secret = self._begin(label, secret)
        for draw in self._kept:
            if draw.label == label and draw.secret == secret and draw.choice is not None and draw.choice in options:
                self.draws.append(draw)
                return draw.choice
        face = seeds.face(self._origin, secret, label, 0, len(options))
        choice = options[face - 1]
        self.draws.append(
            Draw(
                label=label,
                source=self._source,
                faces=(face,),
                sides=len(options),
                choice=choice,
                seed=seeds.act,
                secret=secret,
            )
        )
        return choice

    def drew(self, label: str) -> bool:
        """In a ruling: whether the act has ever drawn under this label."""
        return any(draw.label == self._prefix + label for draw in self._kept)

    def secrecy(self, start: str, wanted: bool) -> bool:
        """Whether to draw in secret under labels that begin so. Dice that have fallen keep their seed."""
        return next((draw.secret for draw in self._kept if draw.label.startswith(self._prefix + start)), wanted)

    def _begin(self, label: str, secret: bool) -> tuple[Seeds, str, bool]:
        if self._seeds is None:
            raise LookingAhead
        label = self._prefix + label
        uses = self._uses[label] = self._uses.get(label, 0) + 1
        return self._seeds, label if uses == 1 else f"{label}#{uses}", secret or self._secret
