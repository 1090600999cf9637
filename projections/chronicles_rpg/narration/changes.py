"""What a ruling changes, as a Narrator would want to read it beforehand."""

from collections.abc import Iterator

from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import USUAL_POTENCY
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import (
    about_holder,
    chronicle_standing,
    dice_of,
    holdings,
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
    "defeated": "defeated",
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
    if chronicle_standing(before) != chronicle_standing(after) or before.surge != after.surge:
        yield f"The Chronicle is at {chronicle_standing(after)}; it was at {chronicle_standing(before)}."
    for old, new in differing(before.sheets, after.sheets):
        if old and new:
            yield from _sheet(old, new)
        elif either := old or new:
            yield f"{either.name} is {'here' if new else 'gone'}."
    for owner in {**before.legends, **after.legends}:
        if (was := before.legends.get(owner)) != (now := after.legends.get(owner)):
            yield about_holder(
                "", owner, f": {' -> '.join(holdings(one) if one else 'nothing' for one in (was, now))}."
            )
    if before.combat != after.combat:
        if combat := after.combat:
            whose = f"{names_in(after, combat.turn)}'s" if combat.turn else "nobody's"
            yield f"It is {whose} turn in round {combat.round}, and the order is {names_in(after, combat.order)}."
        else:
            yield "No turns are being taken."
    yield from _pending(before, after)
    yield from _secrets(before, after)


def _sheet(old: Sheet, new: Sheet) -> Iterator[Sentence]:
    for field, state in _FLAGS.items():
        if getattr(old, field) != getattr(new, field):
            yield f"{new.name} is {'now' if getattr(new, field) else 'no longer'} {state}."
    for field, label in _VALUES.items():
        if (was := getattr(old, field)) != (now := getattr(new, field)):
            yield f"{new.name}'s {label}: {value_phrase(was)} -> {value_phrase(now)}."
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
    things |= {
        f"the work on {work.name} ({id_})": f"{time_left(work)} {'owed' if work.rushed else 'left'}"
        for id_, work in sheet.works.items()
    }
    things |= {f"the Detail {id_}": f'"{detail.text}" ({detail.status})' for id_, detail in sheet.details.items()}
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
            yield f"Act {roll} is no longer pending."
        elif before.actions.get(roll) != after.actions[roll]:
            sides = [
                f"{name_in(after, side.character)} has {spaced(side.faces)}"
                for side in after.actions[roll].sides
                if side.faces
            ]
            yield because(f"Act {roll} is pending", ", ".join(sides))
    if before.glimpse != after.glimpse:
        yield f"A Glimpse can{'' if after.glimpse else 'not'} take back act {after.glimpse or before.glimpse}."


def _secrets(before: RpgView, after: RpgView) -> Iterator[Sentence]:
    for id_ in {**before.plot, **after.plot}:
        if before.plot.get(id_, ()) != (numbers := after.plot.get(id_, ())):
            left = f"{name_in(after, id_)} has {counted(len(numbers), 'Plot Die', 'Plot Dice')} left"
            yield because(left, spaced(filter(None, numbers)))
    for id_ in {**before.lore, **after.lore}:
        if before.lore.get(id_) != after.lore.get(id_):
            yield f"Lore {id_} {'goes' if id_ not in after.lore else 'changes' if id_ in before.lore else 'is back'}."
    for id_ in {**before.beliefs, **after.beliefs}:
        was, now = before.beliefs.get(id_, ()), after.beliefs.get(id_, ())
        yield from (because(f"{name_in(after, id_)} forgets", one.text) for one in was if one not in now)
        for belief in now:
            if belief not in was:
                yield because(f"{name_in(after, id_)} {'recalls' if belief.believed else 'disbelieves'}", belief.text)
    for id_ in {**before.lore_tried, **after.lore_tried}:
        if before.lore_tried.get(id_, ()) != (tried := after.lore_tried.get(id_, ())):
            yield f"Lore that {name_in(after, id_)} has rolled for: {listed(tried)}."
