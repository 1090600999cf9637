"""What a ruling changes, as a Narrator would want to read it beforehand."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from events.chronicles_rpg.actions import Action
from events.chronicles_rpg.content import Lore
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import USUAL_POTENCY
from projections.chronicles_rpg.views import PurseView, RpgView
from projections.chronicles_rpg.wording import (
    TWIST,
    about_holder,
    action_name,
    chronicle_parts,
    dice_of,
    fallen,
    holdings,
    legend_parts,
    name_in,
    names_in,
    tag_phrase,
    time_left,
    value_phrase,
)
from projections.lines import Sentence
from projections.prose import because, counted, differing, listed, spaced

_FLAGS = {
    "away": "away",
    "locked": "barred from Actions",
    "concealed": "concealed",
    "crisis": "in Crisis",
    "leaving_squad": "leaving the Squad",
}
_VALUES = {
    "name": "name",
    "kind": "kind",
    "potency": "Potency",
    "lag": "Lag",
    "friction": "Friction",
    "criticals": "Criticals",
    "critical_faces": "Critical numbers",
    "fates": "Fates",
    "glimpses": "Glimpses",
    "boons": "boons",
    "suppressed": "suppressed Tags",
    "squad": "Squad",
    "plot_dice": "Plot Dice",
    "last_item": "last item used",
    "boostable": "Impact open to a second die",
}


def narrate_change(before: RpgView, after: RpgView) -> Iterator[Sentence]:
    if changed := _changed(chronicle_parts(before), chronicle_parts(after)) or _refreshes(before.surge, after.surge):
        yield f"The Chronicle: {changed}."
    for old, new in differing(before.sheets, after.sheets):
        if old and new:
            yield from _sheet(old, new)
        elif either := old or new:
            yield f"{either.name} is {'here' if new else 'gone'}."
    for owner in {**before.legends, **after.legends}:
        was, now = before.legends.get(owner), after.legends.get(owner)
        if was is None or now is None:
            yield about_holder("", owner, f" has {holdings(now)}." if now else " is gone.")
        elif changed := _changed(legend_parts(was), legend_parts(now)) or _refreshes(was.spotlight, now.spotlight):
            yield about_holder("", owner, f": {changed}.")
        elif was.seals != now.seals:
            yield about_holder("", owner, " has other Seals.")
    if before.combat != after.combat:
        if combat := after.combat:
            whose = f"{names_in(after, combat.turn)}'s" if combat.turn else "nobody's"
            yield f"It is {whose} turn in round {combat.round}, and the order is {names_in(after, combat.order)}."
        else:
            yield "No turns are being taken."
    yield from _pending(before, after)
    yield from _secrets(before, after)


def _changed(before: Sequence[str], after: Sequence[str]) -> str:
    return "; ".join(f"{was} -> {now}" for was, now in zip(before, after, strict=True) if was != now)


def _refreshes(before: PurseView, after: PurseView) -> str:
    """Words for a purse whose total is unchanged, but whose spent points now come back at different times."""
    return "what is spent comes back at other Refreshes" if before != after else ""


def _value(sheet: Sheet, field: str) -> str:
    value = getattr(sheet, field)
    if field in ("last_item", "boostable"):
        return sheet.groups[value].name if value in sheet.groups else "none"
    return listed(boon.title() for boon in value) if field == "boons" else value_phrase(value)


def _sheet(old: Sheet, new: Sheet) -> Iterator[Sentence]:
    for field, state in (*_FLAGS.items(), ("defeated", fallen(new.kind))):
        if getattr(old, field) != getattr(new, field):
            yield f"{new.name} is {'now' if getattr(new, field) else 'no longer'} {state}."
    for field, label in _VALUES.items():
        if (was := _value(old, field)) != (now := _value(new, field)):
            yield f"{new.name}'s {label}: {was} -> {now}."
    if old.owner != new.owner:
        yield about_holder(f"{new.name} passes to ", new.owner, ".")
    had, has = _belongings(old), _belongings(new)
    for thing in {**had, **has}:
        if thing not in has:
            yield f"{new.name} loses {thing}."
        elif thing not in had:
            yield f"{new.name} has {thing}."
        elif had[thing] != has[thing]:
            yield f"{new.name}'s {thing.removeprefix('the ').removeprefix('a ')}: {had[thing]} -> {has[thing]}."


def _belongings(sheet: Sheet) -> dict[str, str]:
    """Each thing on a sheet, and how it stands."""
    things = {tag_phrase(tag): f"until the {tag.until.title()} ends" if tag.until else "lasting" for tag in sheet.tags}
    for group in sheet.groups.values():
        potency = f", Potency {group.potency}" if group.potency != USUAL_POTENCY else ""
        things[group.name] = dice_of(group) + potency + ", wielded" * group.wielded
    for features in (sheet.abilities, sheet.deed_options, sheet.benefits, sheet.plot_features):
        things |= {feature.name: feature.text for feature in features.values()}
    things |= {f"the Deed {deed.option} ({number})": deed.text for number, deed in enumerate(sheet.reputation, 1)}
    works = [
        (f"the work on {work.name}", f"{time_left(work)} {'owed' if work.rushed else 'left'}")
        for work in sheet.works.values()
    ]
    for thing, state in (*works, *((f'the Detail "{one.text}"', str(one.status)) for one in sheet.details.values())):
        things[thing] = f"{things[thing]} and {state}" if thing in things else state
    if sheet.saved:
        things["a Saved Action"] = (
            f"Lag {sheet.saved.lag}, {sum(sheet.saved.harm.values())} Harm" + ", due" * sheet.saved.due
        )
    if sheet.parry:
        things["a Parry"] = counted(sheet.parry.dice, "die", "dice")
    return things


def _pending(before: RpgView, after: RpgView) -> Iterator[Sentence]:
    for roll in {**before.actions, **after.actions}:
        if roll not in after.actions:
            yield f"{_called(before, before.actions[roll])} is no longer pending."
        elif before.actions.get(roll) != after.actions[roll]:
            sides = [
                f"{name_in(after, side.character)} has {spaced(side.faces)}"
                for side in after.actions[roll].sides
                if side.faces
            ]
            yield because(f"{_called(after, after.actions[roll])} is pending", ", ".join(sides))
    if before.glimpse != after.glimpse:
        yield f"A Glimpse can{'' if after.glimpse else 'not'} take back act {after.glimpse or before.glimpse}."


def _called(view: RpgView, action: Action) -> str:
    what = action_name(view, action.sides[0].character, action.kind) if action.sides else TWIST
    return f"{what} in act {action.roll}"


def _secrets(before: RpgView, after: RpgView) -> Iterator[Sentence]:
    for id_ in after.sheets:
        if before.plot.get(id_, ()) != (numbers := after.plot.get(id_, ())):
            left = f"{name_in(after, id_)} has {counted(len(numbers), 'Plot Die', 'Plot Dice')} left"
            yield because(left, spaced(filter(None, numbers)))
    for id_ in {**before.lore, **after.lore}:
        if before.lore.get(id_) != after.lore.get(id_):
            fate = "goes" if id_ not in after.lore else "changes" if id_ in before.lore else "is written"
            yield f"The Lore {_opening(after.lore.get(id_) or before.lore[id_])} {fate}."
    for id_ in after.sheets:
        was, now = before.beliefs.get(id_, ()), after.beliefs.get(id_, ())
        yield from (because(f"{name_in(after, id_)} forgets", one.text) for one in was if one not in now)
        for belief in now:
            if belief not in was:
                yield because(f"{name_in(after, id_)} {'recalls' if belief.believed else 'disbelieves'}", belief.text)
    for id_, sheet in after.sheets.items():
        had, has = before.lore_tried.get(id_, ()), after.lore_tried.get(id_, ())
        for entry in dict.fromkeys((*had, *has)):
            if (entry in had) != (entry in has) and (lore := after.lore.get(entry)):
                yield f"{sheet.name} has {'rolled' if entry in has else 'yet to roll'} for the Lore {_opening(lore)}."


def _opening(lore: Lore) -> str:
    return f'"{shorten(lore.text, 60, placeholder="...")}"'
