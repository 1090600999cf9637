"""Whether a consumable or a quick talent would do any good, judged only by what players can see."""

from events.chronicle.content import Consumable, Item, Talent
from events.chronicle.sheets import Hero
from events.chronicle.words import Ending
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable, Enemy
from service.rules.asking import Asker


def is_hidden(target: Hero | Enemy) -> bool:
    return isinstance(target, Enemy) and not target.revealed


def may_be_hurt(target: Hero | Enemy) -> bool:
    """As far as players know. To tell them that a hidden enemy is unhurt would give its numbers away."""
    return is_hidden(target) or target.hp < target.max_hp


def is_food(id_: str, item: Item) -> bool:
    return isinstance(item, Consumable) and (item.rations or id_ == "rations")


def is_told(id_: str, remedy: Consumable | Talent) -> bool:
    """Whether it has no effect for the server to apply, so that what it does is for the table to say."""
    other = remedy.condition if isinstance(remedy, Talent) else is_food(id_, remedy)
    return not (remedy.heals or remedy.cures or other)


def does_good(remedy: Consumable | Talent, target: Hero | Enemy) -> bool:
    """Whether it would heal the target, or end or start a condition."""
    ailing = may_be_hurt(target) or any(Ending.HEALING in condition.ends for condition in target.conditions.values())
    starts = isinstance(remedy, Talent) and remedy.condition not in (None, *target.conditions)
    return (remedy.heals > 0 and ailing) or starts or any(id_ in target.conditions for id_ in remedy.cures)


def worth_using(
    table: ChronicleTable, id_: str, remedy: Consumable | Talent, target: Hero | Enemy, asker: Asker
) -> bool:
    """For `admit`: whether it does good. From version 2, what would do nothing is refused before it is spent."""
    useful = does_good(remedy, target)
    if not (useful or is_told(id_, remedy) or asker.vouched) and table.rules_version >= 2:
        food = isinstance(remedy, Consumable) and is_food(id_, remedy)
        hint = " A Rest uses it." if food else ""
        raise Refusal("no_change", f"{remedy.name} would do nothing for {target.name} now.{hint}")
    return useful


def moot_if_needless(remedy: Consumable | Talent, target: Hero | Enemy, was_useful: bool | None) -> None:
    if was_useful and not does_good(remedy, target):
        raise Moot("no_change", f"{remedy.name} would do nothing to {target.name}.")
