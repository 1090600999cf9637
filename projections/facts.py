"""What an act contributes to analytics, in terms that fit every ruleset."""

from typing import Literal

from events.messages import Record


class Fact(Record, frozen=True, kw_only=True):
    # For the GM's reports alone. Facts of a private or blind act are secret whatever this says.
    secret: bool = False


class Outcome(Fact, frozen=True, kw_only=True):
    """A roll became final. `rolled` is the outcome as the dice fell, which is what `odds` describes."""

    character: str
    kind: str
    pool: int
    difficulty: str
    rolled: str
    final: str
    odds: dict[str, float]


class Flow(Fact, frozen=True, kw_only=True):
    """A resource came (a positive `amount`) or went. `lost` would have come too, but for a cap."""

    character: str | None
    resource: str
    cause: str
    amount: int
    lost: int = 0


class DebtChange(Fact, frozen=True, kw_only=True):
    """Something owed was put off, grew or was called in. `weight` is its weight after that."""

    debt: str
    character: str
    change: Literal["deferred", "grown", "called"]
    weight: int
    payer: str | None = None


class FightTally(Fact, frozen=True, kw_only=True):
    """Something to add to one enemy's line in one fight. `enemy` is a name.

    `fight` is the act that started the fight, or None for a blow outside any, such as an ambush before it starts.
    """

    fight: int | None
    enemy_id: str
    enemy: str
    character: str | None = None
    rounds: int = 0
    damage_to_enemy: int = 0
    damage_to_heroes: int = 0
    heroes_down: int = 0
    defeated: int = 0


class Arrival(Fact, frozen=True, kw_only=True):
    """An enemy came into the game, from this entry of the bestiary (its id) or from none.

    Give one for every enemy, since an id may be used again. Mark it `secret` if players are not told the entry.
    """

    enemy_id: str
    entry: str | None


class CastBegun(Fact, frozen=True, kw_only=True):
    """A spell was attempted. `cast` is the act that began it, and ties its outcome and its Price to it.

    `school` is whatever the game sorts its magic by, such as a suit; `link` is how the spell reaches or is powered.
    """

    cast: int
    character: str
    school: str
    link: str | None = None


class CastSettled(Fact, frozen=True, kw_only=True):
    """A cast's outcome became final. Giving one for a roll that was no cast does no harm."""

    cast: int
    outcome: str


class CastPrice(Fact, frozen=True, kw_only=True):
    """What a cast cost was paid, or put off, in the game's own unit."""

    cast: int
    paid: int = 0
    deferred: int = 0
