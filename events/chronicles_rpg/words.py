"""The fixed words and bounded values of ChroniclesRPG."""

from typing import Annotated

from msgspec import Meta

from events.words import ADDED, Face, Name, Word

MOST_DICE = 4
USUAL_POTENCY = 2
MOST_SMALL = 20

TagWord = Annotated[str, Meta(max_length=64, pattern=r"^\S+$(?!\n)", description="One word; hyphens allowed.")]
TagWords = Annotated[tuple[TagWord, ...], Meta(max_length=20)]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]
Sentence = Annotated[str, Meta(max_length=1000, pattern=r"\S")]
DiceCount = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Small = Annotated[int, Meta(ge=0, le=MOST_SMALL)]
Threshold = Annotated[int, Meta(ge=2, le=6, description="The lowest face that passes.")]
Faces = Annotated[tuple[Face, ...], Meta(max_length=8)]


class Talent(Word):
    """One of the nine Dice Groups that every Player Character has."""

    ESSENCE = "essence"
    FORTUNE = "fortune"
    INTUITION = "intuition"
    IMPRESSION = "impression"
    KNOWLEDGE = "knowledge"
    WIT = "wit"
    TRAJECTORY = "trajectory"
    FINESSE = "finesse"
    FORCE = "force"


class Category(Word):
    """Three Talents that belong together."""

    HEART = "heart"
    SPIRIT = "spirit"
    BODY = "body"


TALENTS_IN = {
    Category.HEART: (Talent.ESSENCE, Talent.FORTUNE, Talent.INTUITION),
    Category.SPIRIT: (Talent.IMPRESSION, Talent.KNOWLEDGE, Talent.WIT),
    Category.BODY: (Talent.TRAJECTORY, Talent.FINESSE, Talent.FORCE),
}
BODY = TALENTS_IN[Category.BODY]
HARMABLE = (*BODY, *TALENTS_IN[Category.SPIRIT], Talent.ESSENCE)


class Tier(Word):
    """Which of a Talent's two groups."""

    ORDINARY = "ordinary"
    EXTRAORDINARY = "extraordinary"


class Stage(Word):
    """A Narrative Stage, and the Refresh that comes when it ends."""

    MOMENT = "moment"
    SCENE = "scene"
    STORY = "story"
    CHAPTER = "chapter"
    CHRONICLE = "chronicle"

    @property
    def rank(self) -> int:
        return list(Stage).index(self)


class TimeType(Word):
    """What a Sustained Action is measured in."""

    ACTIONS = "actions"
    MOMENTS = "moments"
    MINUTES = "minutes"
    HOURS = "hours"
    DAYS = "days"
    WEEKS = "weeks"
    MONTHS = "months"
    YEARS = "years"


class Result(Word):
    """How an Action ends for whoever began it."""

    SUCCESS = "success"
    FAILURE = "failure"


Stood = Annotated[
    Result | None,
    ADDED,
    Meta(description="Filled in by the server: how the Action stood. If a ruling turns it, this act is moot."),
]


class Timing(Word):
    """When an Action is taken, and so what Lag has to do with it. `plot` is the free Action of a Plot Die."""

    ORDINARY = "ordinary"
    QUICK = "quick"
    INSTANT = "instant"
    SAVED = "saved"
    PLOT = "plot"


class Boon(Word):
    """Something that a feature grants for one use, within the Scene."""

    LEVERAGE = "leverage"
    QUICK = "quick"
    INSTANT = "instant"
    SUPERIOR = "superior"
    PLOT = "plot"


class Reach(Word):
    """How an attack is made."""

    MELEE = "melee"
    RANGED = "ranged"


class Kind(Word):
    """What a sheet describes. An `object` is any thing or place."""

    PC = "pc"
    ADVERSARY = "adversary"
    GOON = "goon"
    OBJECT = "object"


class GroupKind(Word):
    """Where a Dice Group comes from. An `innate` one is part of a Narrator Character or an object."""

    TALENT = "talent"
    INNATE = "innate"
    ITEM = "item"
    IMPACT = "impact"
    TECHNIQUE = "technique"


class TagKind(Word):
    """What a Tag does. A `plain` one only describes."""

    DORMANT = "dormant"
    AWAKENED = "awakened"
    ASCENDANT = "ascendant"
    PRESENCE = "presence"
    RESISTANT = "resistant"
    VULNERABLE = "vulnerable"
    PLAIN = "plain"


class Purpose(Word):
    """What a Sustained Action is for."""

    TASK = "task"
    IMPACT = "impact"
    TECHNIQUE = "technique"
    RECOVERY = "recovery"
    CRISIS = "crisis"


class Approval(Word):
    """Where a Detail stands with the Narrator."""

    PROPOSED = "proposed"
    APPROVED = "approved"
    REJECTED = "rejected"
    REVOKED = "revoked"


class LoreTier(Word):
    """How hard something is to know."""

    COMMON = "common"
    ORDINARY = "ordinary"
    EXTRAORDINARY = "extraordinary"
