"""Luck comes from trouble, up to a limit of three."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from events.chronicle.luck import AwardLuck, LuckGained, LuckSpent, Merit
from events.chronicle.sheet import Bond, Hero
from events.chronicle.words import MAX_LUCK
from events.messages import Event
from events.refusals import Malformed, Refusal
from projections.chronicle.state import Chronicle, Enemy
from projections.names import find_among, plain
from service.rules.asking import Asker
from service.rules.chronicle.finding import Play, hero_with, own_hero
from service.rules.ruleset import Rule

AWARDS: dict[Merit, Literal["trait", "goal", "bond"]] = {Merit.TRAIT: "trait", Merit.GOAL: "goal", Merit.BOND: "bond"}


def room_for_luck(hero: Hero) -> int:
    return int(hero.luck < MAX_LUCK)


def pay_luck(hero: Hero, cause: Literal["extra_success", "second_trait"]) -> LuckSpent:
    # After a ruling there may be none left to pay with. The purchase is kept.
    return LuckSpent(hero.id, min(1, hero.luck), cause)


def trait_named(hero: Hero, asked: str) -> str:
    traits = dict.fromkeys([*hero.traits, *(scar.text for scar in hero.scars if scar.text)])
    if asked in traits:
        return asked
    return find_among(traits, asked, lambda trait: (trait,), "Trait", f"on {hero.name}'s sheet")


def bond_named(table: Chronicle, hero: Hero, asked: str) -> str:
    def names(bond: Bond) -> tuple[str, ...]:
        person = table.character(bond.character or "")
        return tuple(filter(None, (bond.text, bond.character, person.name if person else None)))

    if any(bond.text == asked for bond in hero.bonds):
        return asked
    return find_among(hero.bonds, asked, names, "Bond", f"on {hero.name}'s sheet").text


def stir_bonds(play: Play, hurt: Hero | Enemy) -> Iterator[Event]:
    """A Bond with someone who is hurt gives Luck: once a person, for each fight or scene or else between recoveries."""
    table = play.now
    stirred = table.stirred_in_danger if table.in_danger else table.stirred_in_calm
    for holder in table.heroes.values():
        if holder.id == hurt.id or holder.dead or (holder.id, hurt.id) in stirred:
            continue
        if bond := bond_with(table, holder, hurt):
            yield LuckGained(
                character=holder.id, amount=room_for_luck(holder), cause="bond", about=bond.text, hurt=hurt.id
            )


def bond_with(table: Chronicle, holder: Hero, person: Hero | Enemy) -> Bond | None:
    return next((bond for bond in holder.bonds if _points_at(table, bond, person)), None)


def _points_at(table: Chronicle, bond: Bond, person: Hero | Enemy) -> bool:
    if bond.character is None or table.character(bond.character):
        return bond.character == person.id
    # The Bond was written before its person had a sheet.
    return plain(bond.character) in (person.id, plain(person.name))


def admit_award_luck(table: Chronicle, command: AwardLuck, asker: Asker) -> AwardLuck:
    hero = own_hero(table, command.character, asker)
    if command.cause is Merit.GOAL:
        if hero.goal is None:
            raise Refusal("no_goal", f"{hero.name} has no Goal at present.")
        return replace(command, character=hero.id, about=hero.goal.text)
    if command.about is None:
        raise Malformed("missing_field", f"`about` is required: which {command.cause.title()}?", field="about")
    about = trait_named(hero, command.about) if command.cause is Merit.TRAIT else bond_named(table, hero, command.about)
    return replace(command, character=hero.id, about=about)


def award_luck(table: Chronicle, command: AwardLuck, play: Play) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    amount, cause = room_for_luck(hero), AWARDS[command.cause]
    yield LuckGained(character=hero.id, amount=amount, cause=cause, about=command.about, reason=command.reason)


RULES = (Rule(AwardLuck, admit_award_luck, award_luck, gm_only=True),)
