"""What a ruling changes, in words."""

from collections import Counter
from collections.abc import Iterator

from msgspec import UNSET

from events.valoria.fights import Turn
from events.valoria.sheets import Sheet
from projections.lines import Mention, Sentence
from projections.prose import counted, differing, listed
from projections.valoria.state import Combat
from projections.valoria.views import ValoriaView
from projections.valoria.wording import CONDITIONS, cards_named, presence, standing, turn_left, value_of

PLAIN_FIELDS = (
    "name",
    "kind",
    "description",
    "side",
    "attributes",
    "skills",
    "defence_skill",
    "movement",
    "max_wounds",
    "traditions",
)


def narrate_change(before: ValoriaView, after: ValoriaView) -> Iterator[Sentence]:
    if before.day != after.day:
        yield f"It is day {after.day}, not day {before.day}."
    for old, new in differing(before.sheets, after.sheets):
        if old and new:
            yield from _sheet(old, new)
        elif sheet := old or new:
            yield f"{sheet.name} is {'back in' if new else 'no longer in'} the game."
    if before.combat != after.combat:
        yield from _combat(before.combat, after.combat, after)
    was, now = ({str(spell.roll): spell for spell in view.windows} for view in (before, after))
    for earlier, spell in differing(was, now):
        if spell:
            waiting = listed(after.sheets[id_].name for id_ in spell.waiting)
            yield f"{waiting} may still counter {spell.name} from act {spell.roll}."
        elif earlier:
            yield f"{earlier.name} from act {earlier.roll} no longer waits on a counterspell."
    for ended, talks in differing(before.negotiations, after.negotiations):
        if talks:
            yield f'"{talks.name}" stands at {standing(talks)}.'
        elif ended:
            yield f'"{ended.name}" is no longer under way.'


def _sheet(old: Sheet, new: Sheet) -> Iterator[Sentence]:
    name = new.name
    if old.condition is not new.condition:
        change = f"{CONDITIONS[new.condition]}, not {CONDITIONS[old.condition]}"
        yield f"{name} is {change}: {old.wounds} -> {counted(new.wounds, 'Wound')}."
    elif old.wounds != new.wounds:
        yield f"{name}: {old.wounds} -> {counted(new.wounds, 'Wound')}."
    if old.owner != new.owner:
        yield Mention(f"{name} is played by ", new.owner, ".") if new.owner else f"{name} has no player."
    if old.away != new.away:
        yield f"{name} is {presence(new.away)}."
    for field in PLAIN_FIELDS:
        if (was := getattr(old, field)) != (now := getattr(new, field)):
            yield f"{name}'s {field.replace('_', ' ')}: {value_of(was)} -> {value_of(now)}."
    yield from _items(old, new)
    yield from _effects(old, new)
    yield from _cards(old, new)


def _items(old: Sheet, new: Sheet) -> Iterator[str]:
    for lost, held in differing(old.items, new.items):
        if lost and held and lost.item == held.item:
            owed = f", and {held.owed or 'none'} owed" if held.owed or lost.owed else ""
            yield f"{new.name}'s {held.item.name} has {counted(held.charges or 0, 'use')} left{owed}."
    # Ids are not compared, since the same item has another when another act gives it.
    was, now = (Counter([held.item for held in sheet.items.values()]) for sheet in (old, new))
    yield from (f"{new.name} loses {item.name}." for item in (was - now).elements())
    yield from (f"{new.name} gains {item.name}." for item in (now - was).elements())


def _effects(old: Sheet, new: Sheet) -> Iterator[str]:
    was, now = (Counter([(one.name, one.amount) for one in sheet.effects]) for sheet in (old, new))
    yield from (f'{new.name} loses the effect "{name}".' for name, _ in was - now)
    yield from (f'{new.name} gains the effect "{name}".' for name, _ in now - was)
    if was == now and old.effects != new.effects:
        yield f"{new.name} is still under {listed(name for name, _ in now)}, from another act."


def _cards(old: Sheet, new: Sheet) -> Iterator[str]:
    if old.hand is not UNSET and new.hand is not UNSET:
        yield from _pile(f"{new.name}'s hand", old.hand, new.hand)
        if old.hand == new.hand and old.spells != new.spells:
            yield f"The spells in {new.name}'s hand change."
    elif old.hand_size != new.hand_size:
        yield f"{new.name}'s hand: {old.hand_size} -> {counted(new.hand_size, 'card')}."
    yield from _pile(f"{new.name}'s discard pile", old.discards, new.discards)


def _pile(pile: str, old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[str]:
    if gained := [card for card in new if card not in old]:
        yield f"{pile} gains {cards_named(gained)}."
    if lost := [card for card in old if card not in new]:
        yield f"{pile} loses {cards_named(lost)}."
    if old != new and not (gained or lost):
        yield f"{pile} is in another order."


def _combat(old: Combat | None, new: Combat | None, view: ValoriaView) -> Iterator[str]:
    if new is None:
        yield "There is no longer a fight."
        return
    if old is None or (old.id, old.title) != (new.id, new.title):
        yield f"The fight {f'({new.title}) ' if new.title else ''}is on, in round {new.round}."
    elif old.round != new.round:
        yield f"It is round {new.round}, not round {old.round}."
    if old is None or old.order != new.order:
        yield f"The order: {listed(f'{view.sheets[one.character].name} ({one.initiative})' for one in new.order)}."
    if old is None or old.turn != new.turn:
        yield _turn(new.turn, view)
    elif old.acted != new.acted:
        done = [view.sheets[id_].name for id_ in new.acted if id_ in view.sheets]
        yield f"So far this round, {listed(done) if done else 'nobody'} {'have' if done[1:] else 'has'} had a turn."


def _turn(turn: Turn | None, view: ValoriaView) -> str:
    if turn is None:
        return "Nobody in the fight can act."
    return f"The turn is with {view.sheets[turn.character].name}, who has {turn_left(turn)}."
