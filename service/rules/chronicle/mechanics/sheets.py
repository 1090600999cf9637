"""What holds of every sheet that play produces, and so must hold of one that is brought in."""

from collections import Counter
from collections.abc import Iterator

from events.chronicle.content import Armour, Consumable, Weapon
from events.chronicle.sheets import Hero
from events.chronicle.veterans import LARGEST
from events.refusals import Malformed
from events.words import MAX_NAME
from service.rules.chronicle.mechanics.harm import natural_max_hp

# The prompt for an unwritten Scar has an id made of the Scar's and the hero's, which must fit a command's field.
LONGEST_OPEN_SCAR = 120
LONGEST_SCAR = 4000


def require_sound(sheet: Hero) -> None:
    for field, fault in (*_health(sheet), *_gear(sheet), *_scars(sheet)):
        raise Malformed("invalid_field", f"`sheet.{field}` {fault}.", field=f"sheet.{field}")
    if (sheet.school is None) != (sheet.magic is None):
        raise Malformed("invalid_field", "A sheet has both `school` and `magic`, or neither.", field="sheet.magic")


def _health(sheet: Hero) -> Iterator[tuple[str, str]]:
    if sheet.max_hp != (most := max(1, natural_max_hp(sheet) + sheet.extra_hp)):
        yield "max_hp", f"must be {most}, which `base_hp`, Strength, gear and `extra_hp` come to"
    if sheet.hp > sheet.max_hp:
        yield "hp", f"is above the hero's max HP of {sheet.max_hp}"
    if sheet.down != (sheet.hp == 0):
        yield "down", "must be true at 0 HP, and false above it"
    if sheet.dead and sheet.hp:
        yield "dead", "cannot be true of a hero who has HP"


def _gear(sheet: Hero) -> Iterator[tuple[str, str]]:
    for id_, held in sheet.items.items():
        if not 1 <= held.count <= LARGEST:
            yield f"items.{id_}.count", f"must be from 1 to {LARGEST:,}"
        if held.equipped and isinstance(held.item, Consumable):
            yield f"items.{id_}.equipped", "cannot be true of a consumable"
    in_use = [held.item for held in sheet.items.values() if held.equipped]
    worn = [item.blocks for item in in_use if isinstance(item, Armour)]
    if len(worn) > 1 or sum(isinstance(item, Weapon) for item in in_use) > 1:
        yield "items", "can have only one weapon and one armour equipped"
    if sheet.armour != sum(worn):
        yield "armour", f"must be {sum(worn)}, which is what the armour worn blocks"


def _scars(sheet: Hero) -> Iterator[tuple[str, str]]:
    ids = Counter(scar.id for scar in sheet.scars)
    for place, scar in enumerate(sheet.scars):
        longest = LONGEST_OPEN_SCAR if scar.text is None else LONGEST_SCAR
        if not scar.id.strip() or len(scar.id) > longest or (scar.text is None and ids[scar.id] > 1):
            yield f"scars[{place}].id", f"must be its own, of 1 to {longest} characters"
        if scar.text is not None and not (scar.text.strip() and len(scar.text) <= MAX_NAME):
            yield f"scars[{place}].text", f"must be null, or 1 to {MAX_NAME} characters"
