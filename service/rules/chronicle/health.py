"""Damage and recovery. A hero with no HP left goes down, gets up with a Scar, and dies only if their player says so."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.health import (
    Breather,
    Die,
    Heal,
    HeroDied,
    HeroRose,
    NameScar,
    Recovered,
    Rest,
    Rise,
    ScarNamed,
    TakeDamage,
)
from events.chronicle.items import ItemUsed
from events.chronicle.sheets import Hero
from events.chronicle.words import Ending, Harm, Limit
from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from projections.chronicle.state import ChronicleTable
from service.rules.asking import Asker
from service.rules.chronicle.conditions import end_conditions
from service.rules.chronicle.finding import (
    character_named,
    character_with,
    has_consent,
    hero_named,
    hero_or_other,
    hero_with,
    living_hero,
    moot_if_out,
    own_hero,
    require_standing,
    require_trust,
    standing_hero,
)
from service.rules.chronicle.mechanics.harm import depart, lose_hp, regain_hp, warn_of_blows, wound
from service.rules.chronicle.mechanics.remedies import is_food
from service.rules.chronicle.talents import ready_talents
from service.rules.chronicle.turns import acting_hero
from service.rules.context import Context
from service.rules.ruleset import Rule


def admit_take_damage(table: ChronicleTable, command: TakeDamage, asker: Asker) -> TakeDamage:
    victim = character_named(table, command.character)
    asker.require_control(victim.owner if isinstance(victim, Hero) else None, victim.name)
    return replace(command, character=victim.id)


def take_damage(table: ChronicleTable, command: TakeDamage, context: Context[ChronicleTable]) -> Iterator[Event]:
    victim = character_with(table, command.character)
    if victim.down:
        raise Moot("already_down", f"{victim.name} is already down.")
    if isinstance(victim, Hero):
        yield from lose_hp(context, victim.id, command.amount, Harm.DAMAGE, reason=command.reason)
    else:
        yield from wound(context, victim, command.amount, command.amount, Harm.DAMAGE)


def admit_heal(table: ChronicleTable, command: Heal, asker: Asker) -> Heal:
    patient = hero_or_other(table, command.character)
    require_standing(patient)
    return replace(command, character=patient.id)


def heal(table: ChronicleTable, command: Heal, context: Context[ChronicleTable]) -> Iterator[Event]:
    moot_if_out(context, character_with(table, command.character))
    yield from regain_hp(context, command.character, command.amount, "healing", command.reason)


def _at_ease(table: ChronicleTable, asked: str, asker: Asker) -> Hero:
    hero = acting_hero(table, asked, asker, None)
    if table.in_danger:
        raise Refusal("in_danger", f"{hero.name} cannot recover during a {'fight' if table.fight else 'tense scene'}.")
    return hero


def _refresh(context: Context[ChronicleTable], hero: Hero) -> Iterator[Event]:
    yield from ready_talents(hero, Limit.FIGHT)
    yield from end_conditions(context, hero.id, Ending.RECOVERY)


def admit_breather(table: ChronicleTable, command: Breather, asker: Asker) -> Breather:
    hero = _at_ease(table, command.character, asker)
    if not hero.breather:
        raise Refusal("no_breather", f"{hero.name} gets one Breather after each fight or tense scene, and has none.")
    return Breather(hero.id)


def breather(table: ChronicleTable, command: Breather, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    yield Recovered(hero.id, "breather")
    yield from regain_hp(context, hero.id, hero.max_hp // 2, "breather")
    yield from _refresh(context, hero)


def admit_rest(table: ChronicleTable, command: Rest, asker: Asker) -> Rest:
    require_trust(table, asker, "say that a night is safe for a Rest")
    return Rest(_at_ease(table, command.character, asker).id)


def rest(table: ChronicleTable, command: Rest, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    food = [id_ for id_, held in hero.items.items() if is_food(id_, held.item)]
    yield Recovered(hero.id, "rest" if food else "hungry_rest")
    if food:
        yield ItemUsed(hero.id, food[0], hero.items[food[0]].name, hero.id)
    yield from regain_hp(context, hero.id, hero.max_hp if food else hero.max_hp // 2, "rest")
    yield from _refresh(context, hero)


def get_up(context: Context[ChronicleTable], id_: str) -> Iterator[Event]:
    hero = context.now.heroes[id_]
    if hero.down and not hero.dead:
        scar = f"{context.number}.scar.{id_}"
        # A Scar from another game may be named for the same act number.
        while any(old.id == scar for old in hero.scars):
            scar += "+"
        yield HeroRose(id_, 1, scar)


def admit_rise(table: ChronicleTable, command: Rise, asker: Asker) -> Rise:
    hero = own_hero(table, command.character, asker)
    if hero.down and table.fight_of(hero.id):
        raise Refusal("in_danger", f"{hero.name} gets up when the fight ends. To overrule that, edit their `hp`.")
    return Rise(hero.id)


def rise(table: ChronicleTable, command: Rise, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    if not hero.down or hero.dead:
        raise Moot("not_down", f"{hero.name} is not down.")
    yield from get_up(context, hero.id)


def _unwritten_scar(hero: Hero, asked: str | None) -> str:
    for scar in hero.scars:
        if scar.text is None and asked in (None, scar.id):
            return scar.id
    raise Moot("no_scar_owed", f"{hero.name} has no Scar waiting for words.")


def admit_name_scar(table: ChronicleTable, command: NameScar, asker: Asker) -> NameScar:
    hero = own_hero(table, command.character, asker)
    if command.text is None:
        raise Malformed("missing_field", "`text` is required.", field="text")
    return replace(command, character=hero.id, scar=_unwritten_scar(hero, command.scar))


def name_scar(table: ChronicleTable, command: NameScar, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = living_hero(table, command.character)
    yield ScarNamed(hero.id, _unwritten_scar(hero, command.scar), command.text or "")


def admit_die(table: ChronicleTable, command: Die, asker: Asker) -> Die:
    hero = hero_named(table, command.character)
    asker.require_consent(table, hero.owner, hero.name)
    warn_of_blows(table, hero.id, asker)
    return replace(command, character=hero.id, while_down=hero.down)


def die(table: ChronicleTable, command: Die, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = living_hero(table, command.character)
    if not has_consent(context, hero):
        raise Moot("not_agreed", f"The player of {hero.name} has not agreed to that.")
    if command.while_down and not hero.down:
        raise Moot("not_down", f"{hero.name}'s death was agreed while they were down, and they are not.")
    yield from depart(table, hero.id)
    yield HeroDied(hero.id, command.text)


RULES = (
    Rule(TakeDamage, admit_take_damage, take_damage),
    Rule(Heal, admit_heal, heal, gm_only=True),
    Rule(Breather, admit_breather, breather),
    Rule(Rest, admit_rest, rest),
    Rule(Rise, admit_rise, rise, gm_only=True),
    Rule(NameScar, admit_name_scar, name_scar),
    Rule(Die, admit_die, die),
)
