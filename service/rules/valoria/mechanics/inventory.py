"""Items come onto a sheet as copies, so that a later change to the content leaves them alone."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from events.valoria.content import Gear, Item, Potion, Scroll, Wand, Weapon
from events.valoria.items import Held
from events.valoria.sheets import Sheet
from projections import names
from projections.valoria.state import ValoriaTable
from service.rules.context import Context
from service.rules.valoria import finding


def held(sheet: Sheet, asked: str) -> Held:
    if asked in sheet.items:
        return sheet.items[asked]
    # Of two things that are just alike, either will do: take one that still has a use in it.
    kinds: dict[Item, Held] = {}
    for one in sheet.items.values():
        if one.item not in kinds or kinds[one.item].charges == 0:
            kinds[one.item] = one
    where = f"on {sheet.name}'s sheet"
    return names.find_among(
        kinds.values(), asked, lambda one: (one.id, one.item.name, one.entry or one.id), "item", where
    )


def resolved(table: ValoriaTable, given: str | Item) -> str | Item:
    if isinstance(given, str):
        return names.find_id(table.content.items, given, "item", "in this game's content")
    if isinstance(given, Weapon):
        return replace(given, attribute=finding.attribute(table, given.attribute, field="item.attribute"))
    return given


def copy_of(table: ValoriaTable, given: str | Item, id_: str) -> Held:
    entry, item = (given, names.by_id(table.content.items, given, "item")) if isinstance(given, str) else (None, given)
    match item:
        case Potion():
            return Held(id_, entry, item, item.doses)
        case Scroll() | Wand():
            return Held(id_, entry, item, 1)
        case Gear():
            return Held(id_, entry, item, item.charges)
        case _:
            return Held(id_, entry, item, None)


def kit(context: Context[ValoriaTable], items: Iterable[str | Item]) -> list[Held]:
    """Starting items, with ids that say what each is, so that they survive a correction to the list."""
    seen: Counter[str] = Counter()
    copies = []
    for given in items:
        role = given if isinstance(given, str) else type(given).__name__.lower()
        seen[role] += 1
        id_ = f"{context.number}.{role}" + (f".{seen[role]}" if seen[role] > 1 else "")
        copies.append(copy_of(context.now, given, id_))
    return copies
