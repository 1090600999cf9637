"""Luck comes from trouble, up to the game's limit. Traits and Bonds earn it and spend it."""

from collections.abc import Iterator
from typing import Literal

from events.chronicle.edits import SheetEdited
from events.chronicle.luck import LuckCause, LuckGained, LuckSpent
from events.chronicle.sheets import Bond, Hero
from events.messages import Event
from events.refusals import Malformed
from projections.chronicle.state import ChronicleTable, Enemy
from projections.names import find_among, plain
from service.rules.asking import Asker
from service.rules.context import Context


def gain_luck(
    table: ChronicleTable,
    hero: Hero,
    cause: LuckCause,
    *,
    about: str | None = None,
    hurt: str | None = None,
    reason: str | None = None,
) -> LuckGained:
    repaid = min(1, hero.luck_owed)
    amount = int(hero.luck < table.settings.max_luck and not repaid)
    return LuckGained(
        character=hero.id, amount=amount, repaid=repaid, cause=cause, about=about, hurt=hurt, reason=reason
    )


def require_within_limit(table: ChronicleTable, luck: int | None, asker: Asker) -> None:
    # After a ruling the number stops at the limit instead.
    if luck is not None and luck > table.settings.max_luck and not asker.vouched:
        raise Malformed("invalid_field", f"A hero holds at most {table.settings.max_luck} Luck here.", field="luck")


def trim_luck(table: ChronicleTable) -> Iterator[Event]:
    most = table.settings.max_luck
    yield from (SheetEdited(character=hero.id, luck=most) for hero in table.heroes.values() if hero.luck > most)


def pay_luck(hero: Hero, cause: Literal["extra_success", "second_trait"]) -> LuckSpent:
    # After a ruling there may be none left to pay with. The purchase is kept, and owed.
    return LuckSpent(hero.id, min(1, hero.luck), cause, owed=int(hero.luck == 0))


def trait_named(hero: Hero, asked: str) -> str:
    traits = dict.fromkeys([*hero.traits, *(scar.text for scar in hero.scars if scar.text)])
    if asked in traits:
        return asked
    return find_among(traits, asked, lambda trait: (trait,), "Trait", f"on {hero.name}'s sheet")


def bond_named(table: ChronicleTable, hero: Hero, asked: str) -> str:
    def names(bond: Bond) -> tuple[str, ...]:
        person = table.character(bond.character or "")
        return tuple(filter(None, (bond.text, bond.character, person.name if person else None)))

    if any(bond.text == asked for bond in hero.bonds):
        return asked
    return find_among(hero.bonds, asked, names, "Bond", f"on {hero.name}'s sheet").text


def stir_bonds(context: Context[ChronicleTable], hurt: Hero | Enemy) -> Iterator[Event]:
    """A Bond with someone who is hurt gives Luck: once a person, for each fight or scene or else between recoveries."""
    table = context.now
    stirred = table.stirred_in_danger if table.in_danger else table.stirred_in_calm
    for holder in table.heroes.values():
        if holder.id == hurt.id or holder.dead or (holder.id, hurt.id) in stirred:
            continue
        if bond := bond_with(table, holder, hurt):
            yield gain_luck(table, holder, "bond", about=bond.text, hurt=hurt.id)


def bond_with(table: ChronicleTable, holder: Hero, person: Hero | Enemy) -> Bond | None:
    return next((bond for bond in holder.bonds if _points_at(table, bond, person)), None)


def _points_at(table: ChronicleTable, bond: Bond, person: Hero | Enemy) -> bool:
    if bond.character is None or table.character(bond.character):
        return bond.character == person.id
    # The Bond was written before its person had a sheet.
    return plain(bond.character) in (person.id, plain(person.name))
