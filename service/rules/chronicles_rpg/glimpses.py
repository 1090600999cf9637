"""A Glimpse takes back a resolved Action with new events. Whatever has happened apart from that Action stays."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from events.chronicles_rpg.glimpses import Glimpse, Glimpsed
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.spotlight import Purse
from events.chronicles_rpg.words import MOST_DICE, Stage
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.folds.spotlight import shifted
from projections.chronicles_rpg.mechanics.groups import most_harm
from projections.chronicles_rpg.state import NEW_LEGEND, Hindsight, RpgTable, Snapshot
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled
from service.rules.chronicles_rpg.mechanics.reacting import require_unturned, standing
from service.rules.context import Context
from service.rules.ruleset import Rule

V = TypeVar("V")

_PUT_BACK = (
    "kind",
    "owner",
    "lag",
    "locked",
    "friction",
    "last_item",
    "criticals",
    "critical_faces",
    "saved",
    "parry",
    "concealed",
    "crisis",
    "defeated",
    "suppressed",
)
_COUNTED_BACK = ("fates", "boons", "tags")


def _hindsight(table: RpgTable, command: Glimpse) -> Hindsight:
    seen = table.hindsight
    if seen is None or seen.character != command.character or command.roll not in (None, seen.roll):
        detail = "A Glimpse takes back your own Action before anything else begins, and never after a Deed or Twist."
        raise Moot("nothing_to_glimpse", detail)
    return seen


def admit_glimpse(table: RpgTable, command: Glimpse, asker: Asker) -> Glimpse:
    sheet = controlled(table, command.character, asker)
    if sheet.glimpses == 0:
        raise Refusal("no_glimpses", f"{sheet.name} has no Glimpse left.")
    seen = _hindsight(table, replace(command, character=sheet.id))
    return Glimpse(sheet.id, seen.roll, standing(table, seen.foresight.succeeded))


def glimpse(table: RpgTable, command: Glimpse, context: Context[RpgTable]) -> Iterator[Event]:
    seen = _hindsight(table, command)
    require_unturned(command.stood, seen.foresight.succeeded)
    before, after = seen.foresight.before, seen.after
    concerned = [id_ for id_ in seen.foresight.concerned if id_ in before.sheets and id_ in after.sheets]
    sheets = {id_: _sheet_back(before.sheets[id_], after.sheets[id_], table.sheets[id_]) for id_ in concerned}
    own = sheets[seen.character]
    sheets[own.id] = replace(own, glimpses=max(0, own.glimpses - 1))
    owners = dict.fromkeys(before.sheets[id_].owner for id_ in concerned)
    purses = {
        owner: _purse_back(_purse_in(before, owner), _purse_in(after, owner), table.purse(owner)) for owner in owners
    }
    yield Glimpsed(
        seen.roll,
        seen.character,
        sheets={id_: sheet for id_, sheet in sheets.items() if sheet != table.sheets[id_]},
        purses={owner: purse for owner, purse in purses.items() if owner is not None and purse != table.purse(owner)},
        surge=purses.get(None, table.surge),
        plot={
            id_: _plot_back(before.plot[id_], after.plot[id_], table.plot[id_])
            for id_ in concerned
            if len(before.plot.get(id_, ())) > len(after.plot.get(id_, ()))
        },
    )


def _sheet_back(before: Sheet, after: Sheet, now: Sheet) -> Sheet:
    values = {field: getattr(before, field) for field in _PUT_BACK if getattr(before, field) != getattr(after, field)}
    values |= {
        field: _counted_back(getattr(before, field), getattr(after, field), getattr(now, field))
        for field in _COUNTED_BACK
    }
    groups = dict(now.groups)
    for id_ in (id_ for id_ in now.groups if id_ in before.groups and id_ in after.groups):
        harm = groups[id_].harm - after.groups[id_].harm + before.groups[id_].harm
        groups[id_] = replace(groups[id_], harm=max(0, min(harm, most_harm(groups[id_]))))
    if (boosted := before.boostable) and after.boostable is None and boosted in groups and boosted in after.groups:
        # The Spotlight that bought this die in the window is coming back.
        bought = after.groups[boosted].dice - before.groups[boosted].dice
        dice = min(MOST_DICE, max(1, groups[boosted].dice - bought))
        groups[boosted] = replace(groups[boosted], dice=dice, harm=min(dice, groups[boosted].harm))
        values["boostable"] = boosted if dice < now.groups[boosted].dice else now.boostable
    works = {id_: work for id_, work in now.works.items() if id_ in before.works or id_ not in after.works}
    if "owner" in values or "kind" in values:
        values |= {"kind": before.kind, "owner": before.owner, "glimpses": before.glimpses}
    return replace(now, groups=groups, works=works, **values)


def _counted_back(before: tuple[V, ...], after: tuple[V, ...], now: tuple[V, ...]) -> tuple[V, ...]:
    if now == after:
        return before
    return tuple(((Counter(now) - (Counter(after) - Counter(before))) + (Counter(before) - Counter(after))).elements())


def _plot_back(before: tuple[int, ...], after: tuple[int, ...], now: tuple[int, ...]) -> tuple[int | None, ...]:
    """The Plot Dice after a Glimpse. Their count is public, so it must not depend on their secret numbers."""
    returned = list((Counter(before) - Counter(after)).elements())[: len(before) - len(after)]
    return tuple(sorted([*now, *returned][:MOST_DICE]))


def _purse_in(snapshot: Snapshot, owner: str | None) -> Purse:
    return snapshot.surge if owner is None else snapshot.legends.get(owner, NEW_LEGEND).purse


def _purse_back(before: Purse, after: Purse, now: Purse) -> Purse:
    for stage in Stage:
        spent = before.spent.get(stage, 0) - after.spent.get(stage, 0)
        now = shifted(now, stage, spent, before.stolen.get(stage, 0) - after.stolen.get(stage, 0))
    return now


RULES = (Rule(Glimpse, admit_glimpse, glimpse),)
