"""Casting is a roll on the Stat of the caster's school, and a stronger link adds dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.content import School
from events.chronicle.magic import Cast
from events.chronicle.rolls import Casting
from events.chronicle.sheets import Hero
from events.chronicle.words import RollKind, TurnPart
from events.messages import Event
from events.pools import Part
from events.refusals import Broken, Malformed, Refusal
from projections.chronicle.state import ChronicleTable
from projections.names import by_id
from service.rules.asking import Asker
from service.rules.chronicle.attacks.attacking import require_known_weakness
from service.rules.chronicle.finding import (
    character_named,
    character_with,
    content_id,
    has_consent,
    hero_named,
    hero_or_other,
    hero_with,
    moot_if_out,
    opponent_named,
    require_standing,
    standing_hero,
)
from service.rules.chronicle.mechanics.calls import bound_by_call, call_of, dice_granted
from service.rules.chronicle.mechanics.pools import Attempt, admit_pool, parts_of, talents_in_play
from service.rules.chronicle.mechanics.rolling import foretell, throw_in_turn
from service.rules.chronicle.turns import acting_hero, as_engaged, engage
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def _school(hero: Hero) -> School:
    if hero.magic is None:
        raise Broken("no_school", f"{hero.name} has no school of magic. Pick one with `edit_sheet`.")
    return hero.magic


def _attempt(table: ChronicleTable, hero: Hero, command: Cast) -> Attempt:
    link = table.content.links.get(command.link)
    part = Part("link", link.name, link.dice) if link else Part("link", command.link.value, 0)
    hero = as_engaged(table, hero, command.target, striking=_amounts(table, command)[0] > 0)
    return Attempt(hero, RollKind.CAST, _school(hero).stat, (part, *dice_granted(call_of(table, hero.id, command))))


def _amounts(table: ChronicleTable, command: Cast) -> tuple[int, int]:
    """Damage and healing for each success: the GM's, or else the spell's."""
    if command.spell is None or command.damage is not None or command.heals is not None:
        return command.damage or 0, command.heals or 0
    spell = by_id(table.content.spells, command.spell, "spell")
    return spell.damage, spell.heals


def admit_cast(table: ChronicleTable, command: Cast, asker: Asker) -> Cast:
    if command.free or command.damage is not None or command.heals is not None:
        asker.require_gm("make a roll free" if command.free else "set a spell's numbers")
    hero = acting_hero(table, command.character, asker, None if command.free else TurnPart.ROLL)
    command = bound_by_call(table, hero.id, _school(hero).stat, command, asker)
    command = replace(command, spell=_known_spell(table, hero, command.spell) if command.spell else None)
    damage, heals = _amounts(table, command)
    if damage and heals:
        raise Malformed("invalid_field", "A spell does damage or heals, not both.", field="heals")
    if (damage or heals) and command.target is None:
        raise Malformed("missing_field", "`target` is required for a spell that does damage or heals.", field="target")
    if command.donor and not heals:
        raise Malformed("invalid_field", "Only a healing spell has a `donor`.", field="donor")
    if command.weakness and not damage:
        raise Malformed("invalid_field", "Only a spell that does damage can use a `weakness`.", field="weakness")
    if heals:
        command = _with_donor(table, hero, command, asker)
    elif damage:
        enemy = opponent_named(table, hero, command.target or "")
        if command.weakness:
            require_known_weakness(enemy, asker)
        command = replace(command, target=enemy.id, donor_agreed=False)
    else:
        target = character_named(table, command.target).id if command.target else None
        command = replace(command, target=target, donor_agreed=False)
    return admit_pool(table, _attempt(table, hero, command), command, asker)


def _known_spell(table: ChronicleTable, hero: Hero, asked: str) -> str:
    id_ = content_id(table.content.spells, asked, "spell")
    spell = table.content.spells[id_]
    if spell.school is not None and spell.school != hero.school:
        school = table.content.schools[spell.school].name
        raise Refusal("wrong_school", f"{spell.name} belongs to {school}, which is not {hero.name}'s school.")
    return id_


def _with_donor(table: ChronicleTable, caster: Hero, command: Cast, asker: Asker) -> Cast:
    target, donor = hero_or_other(table, command.target or ""), hero_named(table, command.donor or caster.id)
    require_standing(target)
    require_standing(donor)
    if target.id == donor.id:
        raise Refusal("no_donor", f"Healing for {target.name} has to come from someone else. Name a `donor`.")
    return replace(command, target=target.id, donor=donor.id, donor_agreed=asker.member in table.answerers(donor.owner))


def cast(table: ChronicleTable, command: Cast, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    attempt, school = _attempt(table, hero, command), _school(hero)
    damage, heals = _amounts(table, command)
    for id_ in (command.target, command.donor) if damage or heals else ():
        if id_:
            moot_if_out(context, character_with(table, id_))
    spell = table.content.spells.get(command.spell or "")
    casting = Casting(
        school=school.name,
        needs=school.needs,
        multiplier=school.multiplier,
        effect=command.effect or (spell.name if spell else None),
        target=character_with(table, command.target).id if command.target else None,
        damage=damage,
        bonus=sum(talent.damage for talent in talents_in_play(attempt, command)),
        weakness=command.weakness,
        heals=heals,
        donor=command.donor,
        donor_agreed=command.donor_agreed and has_consent(context, hero_with(table, command.donor or hero.id)),
    )
    yield from engage(context, hero.id, casting.target, striking=damage > 0)
    yield from throw_in_turn(context, attempt, command, casting)


def forecast_cast(table: ChronicleTable, command: Cast, asker: Asker) -> Preview:
    hero = hero_with(table, command.character)
    school, parts = _school(hero), parts_of(table, _attempt(table, hero, command), command)
    return foretell(table, parts, command.difficulty, school.needs, school.multiplier)


RULES = (Rule(Cast, admit_cast, cast, forecast_cast),)
