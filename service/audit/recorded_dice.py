"""Seeds that roll what an act recorded, so that it can be decided again before its own seeds are revealed."""

from events.act import Act
from events.dice import Origin
from events.rulings import ruled_in
from service.rules.dice import Seeds


class RecordedDice(Seeds):
    """The rules still choose each label, how many dice and of what size, and what a pick's face stands for."""

    _faces: dict[tuple[int, bool, str, int, int], int]
    # The numbers under which the rules asked for a die that was not recorded.
    lacking: set[int]

    @classmethod
    def of(cls, act: Act, seed: int) -> "RecordedDice":
        dice, ruled = cls(seed, b"", b""), ruled_in(act)
        forms = [(one.act, one.draws) for one in ruled.revisions] if ruled else [(act.number, act.draws)]
        dice.lacking = set()
        dice._faces = {
            (number, draw.secret, draw.label, index, draw.sides): face
            for number, draws in forms
            for draw in draws
            if draw.seed == seed
            for index, face in enumerate(draw.faces, draw.first)
        }
        return dice

    def face(self, origin: Origin, secret: bool, label: str, index: int, sides: int) -> int:
        if (face := self._faces.get((origin.number, secret, label, index, sides))) is None:
            self.lacking.add(origin.number)
        return face or 1
