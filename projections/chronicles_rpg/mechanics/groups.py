"""How many dice a group has left, and what a character's Tags come to."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from events.chronicles_rpg.actions import Action
from events.chronicles_rpg.calls import RollCalled
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import BODY, GroupKind, TagKind, Talent, Tier, Timing
from projections.names import plain


class Penalties(NamedTuple):
    lag: int = 0
    harm: int = 0
    friction: int = 0
    alternating: int = 0

    @property
    def total(self) -> int:
        return max(0, self.lag + self.harm + self.friction - self.alternating)


def dice_in(group: Group, tier: Tier, penalties: int) -> int:
    """Penalties take a Talent's Extraordinary dice first, and never its last Ordinary one."""
    if group.kind is not GroupKind.TALENT:
        return max(0, group.dice - penalties)
    if tier is Tier.EXTRAORDINARY:
        return max(0, group.extraordinary - penalties)
    return max(1, group.dice - max(0, penalties - group.extraordinary))


def whole(group: Group) -> int:
    """Its dice after Harm, in both tiers together."""
    return group.dice + group.extraordinary - group.harm


def broken(item: Group) -> bool:
    return item.dice > 0 and whole(item) == 0


def most_harm(group: Group) -> int:
    if group.kind is GroupKind.TECHNIQUE:
        return 0
    return group.dice + group.extraordinary - (group.kind is GroupKind.TALENT)


def has_die_to_lose(group: Group) -> bool:
    return group.harm < most_harm(group)


def tier_of(group: Group, asked: Tier) -> Tier:
    return asked if group.kind is GroupKind.TALENT else group.tier


def penalties_on(
    sheet: Sheet, group: str, timing: Timing | None, friction: int = 0, item: str | None = None
) -> Penalties:
    """With no `timing` the Roll is no Action, and only Harm counts."""
    harm = sheet.groups[group].harm
    if timing is None:
        return Penalties(harm=harm, friction=friction)
    if timing is Timing.PLOT:
        return Penalties()
    lag = sheet.lag if timing is Timing.ORDINARY else 0
    if timing is Timing.SAVED and sheet.saved:
        lag, harm = sheet.saved.lag, sheet.saved.harm.get(group, 0)
    alternating = item is not None and sheet.last_item not in (None, item)
    return Penalties(lag, harm, sheet.friction + friction, int(alternating))


def dice_for(sheet: Sheet, group: str, tier: Tier, timing: Timing | None, friction: int = 0) -> int:
    return dice_in(sheet.groups[group], tier, penalties_on(sheet, group, timing, friction).total)


def strongest(sheet: Sheet, among: Iterable[str], tier: Tier = Tier.ORDINARY) -> str | None:
    """The group with the most dice after Harm, if any has one."""
    dice = {id_: dice_for(sheet, id_, tier, None) for id_ in among if id_ in sheet.groups}
    return max((id_ for id_ in dice if dice[id_]), key=dice.__getitem__, default=None)


class GroupChoice(TypedDict):
    talent: Talent | None
    group: str | None


def as_choice(sheet: Sheet, group: str) -> GroupChoice:
    """The fields of a command that picks this group."""
    is_talent = sheet.groups[group].kind is GroupKind.TALENT
    return {"talent": Talent(group), "group": None} if is_talent else {"talent": None, "group": group}


def words_of(sheet: Sheet, *kinds: TagKind) -> dict[str, str]:
    """The sheet's Tags of these kinds, as a map from the normalised word to its spelling."""
    return {plain(tag.word): tag.word for tag in sheet.tags if tag.kind in kinds}


def presence_of(sheet: Sheet) -> dict[str, str]:
    return words_of(sheet, TagKind.PRESENCE, TagKind.ASCENDANT)


def empowering_tags(sheet: Sheet) -> dict[str, str]:
    return words_of(sheet, TagKind.AWAKENED, TagKind.ASCENDANT)


def called_talents(sheet: Sheet, call: RollCalled) -> tuple[Talent, ...]:
    dice = {talent: whole(sheet.groups[talent]) for talent in call.talents if talent in sheet.groups}
    return tuple(talent for talent in dice if not call.low or dice[talent] == min(dice.values()))


def defending_groups(sheet: Sheet, action: Action) -> tuple[str, ...]:
    """The groups that the character may roll against `action` without the Narrator's permission."""
    if not sheet.is_pc:
        return tuple(sheet.groups)
    return tuple(talent.value for talent in (BODY if action.kind == "attack" else Talent))


def usual_defence(sheet: Sheet, action: Action) -> str | None:
    """In an Opposed Roll, like meets like. Otherwise the strongest group defends."""
    like = [action.sides[0].group or ""] if action.kind == "opposed" else []
    return strongest(sheet, like) or strongest(sheet, defending_groups(sheet, action))
