"""Which Dice Group is rolled, and what that comes to in dice and Potency."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from events.chronicles_rpg.actions import Action, Choosing, Rolled, Side
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import MOST_DICE, GroupKind, Kind, TagKind, Talent, Tier
from events.pools import Part
from events.refusals import Refusal
from projections.chronicles_rpg.mechanics.groups import (
    Penalties,
    as_choice,
    dice_in,
    penalties_on,
    strongest,
    tier_of,
    words_of,
)
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, plain
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import bad_field, find_group, missing_field
from service.rules.context import Context
from service.rules.previews import Pool, Preview

C = TypeVar("C", bound=Choosing)


class RpgPreview(Preview, frozen=True, kw_only=True):
    """What a command would do. `odds` are those of the character that it names or, for Leverage, of the side helped."""

    totals: Annotated[dict[int, float] | None, Meta(description="For a Short Roll: the chance of each total.")] = None


class Attempt(NamedTuple):
    group: str
    tier: Tier
    pool: Pool
    potency: int
    superior: bool = False

    def as_side(self, side: Side) -> Side:
        """For odds, which need to know how many faces there are but not which."""
        faces = (1,) * self.pool.dice
        return replace(side, group=self.group, faces=faces, potency=self.potency, superior=self.superior)


def group_of(choice: Choosing) -> str:
    """The group that a resolved command rolls."""
    return str(Talent.ESSENCE if choice.ascendant else choice.group or choice.talent)


def resolve_choice(sheet: Sheet, choice: C, default: str | None = None) -> C:
    if sheet.kind is Kind.GOON:
        raise Refusal("goons_never_roll", f"{sheet.name} is a Goon, and Goons never roll.")
    if choice.talent and choice.group:
        raise bad_field("group", "A Roll uses one Dice Group: name a `talent` or a `group`, not both.")
    asked = choice.group or choice.talent or default or (None if sheet.is_pc else strongest(sheet, sheet.groups))
    if asked is None:
        raise missing_field("talent", "name the Talent to roll, or another `group`")
    choice = replace(choice, **as_choice(sheet, find_group(sheet, asked)))
    if choice.ascendant:
        word = words_of(sheet, TagKind.ASCENDANT).get(plain(choice.ascendant))
        if word is None or choice.talent is None:
            raise Refusal("not_ascendant", f"{sheet.name} has no Ascendant Tag {choice.ascendant} for this Roll.")
        choice = replace(choice, ascendant=word)
    return replace(choice, tier=tier_of(sheet.groups[group_of(choice)], choice.tier))


def fits(sheet: Sheet, choice: Choosing, talents: Sequence[str]) -> bool:
    """Whether the choice is one of `talents`, or stands in for one as a Technique or through an Ascendant Tag."""
    return (choice.talent or sheet.groups[group_of(choice)].stands_for) in talents


def require_fit(sheet: Sheet, choice: Choosing, talents: Sequence[str], asker: Asker) -> None:
    """Any other group is for the Narrator to accept, by playing the command."""
    if sheet.is_pc and not (asker.is_gm or asker.vouched or fits(sheet, choice, talents)):
        wanted = listed((talent.title() for talent in talents), "or")
        raise Refusal("wrong_talent", f"This takes {wanted}, unless the Narrator accepts another Dice Group.")


def require_dice(sheet: Sheet, choice: Choosing, penalties: Penalties) -> None:
    group = sheet.groups[group_of(choice)]
    if dice_in(group, choice.tier, penalties.total) == 0:
        tier = "Extraordinary " if group.kind is GroupKind.TALENT else ""
        raise Refusal("no_dice", f"{sheet.name} has no dice to roll in {tier}{group.name}.")


def pool_for(sheet: Sheet, id_: str, tier: Tier, penalties: Penalties, short: bool = False) -> Pool:
    """Never empty: where a ruling has left a group no dice, the Roll stands on one."""
    group = sheet.groups[id_]
    higher = group.kind is GroupKind.TALENT and tier is Tier.EXTRAORDINARY
    parts = [Part(group.kind.value, group.name, group.extraordinary if higher else group.dice)]
    parts += [
        Part(name, name.title(), amount if name == "alternating" else -amount)
        for name, amount in penalties._asdict().items()
        if amount
    ]
    if not higher and (borne := min(group.extraordinary, penalties.total)):
        parts.append(Part("extraordinary", "Borne by Extraordinary dice", borne))
    dice = max(1, dice_in(group, tier, penalties.total))
    if sheet.crisis and dice > 1:
        parts.append(Part("crisis", "Crisis", 1 - dice))
        dice = 1
    clamped = dice != sum(part.dice for part in parts)
    if short:
        parts.append(Part("short", "Five less your dice", MOST_DICE + 1 - 2 * dice))
    return Pool(MOST_DICE + 1 - dice if short else dice, tuple(parts), clamped)


def potency_of(group: Group, tier: Tier, improvised: bool, required: bool = False, item: Group | None = None) -> int:
    above_need = group.kind is GroupKind.TALENT and tier is Tier.EXTRAORDINARY and not required
    return (item or group).potency + above_need - improvised


def plain_attempt(sheet: Sheet, id_: str, tier: Tier, improvised: bool = False) -> Attempt:
    """A Roll that is no Action."""
    group = by_id(sheet.groups, id_, "Dice Group")
    pool = pool_for(sheet, id_, tier, penalties_on(sheet, id_, None))
    return Attempt(id_, tier_of(group, tier), pool, potency_of(group, tier, improvised))


def rolled(
    context: Context[RpgTable],
    roll: int,
    sheet: Sheet,
    attempt: Attempt,
    label: str,
    entered: Sequence[int] | None = None,
) -> Rolled:
    return fallen_as(
        context.now.actions[roll], sheet, attempt, context.dice.roll(label, attempt.pool.dice, entered=entered)
    )


def fallen_as(action: Action, sheet: Sheet, attempt: Attempt, faces: tuple[int, ...]) -> Rolled:
    roll, short = action.roll, action.kind == "short"
    criticals = 0 if short else sum(face in sheet.critical_faces for face in faces)
    return Rolled(roll, sheet.id, attempt.group, attempt.tier, faces, attempt.potency, attempt.superior, criticals)


def opening_side(sheet: Sheet, **values: Any) -> Side:
    return Side(character=sheet.id, player=sheet.is_pc, **values)
