"""A talent is spent when it is declared, and comes back with a Breather, a Rest or a new session."""

from collections.abc import Iterator

from events.chronicle.sheets import Hero
from events.chronicle.talents import (
    GiveTalent,
    RemoveTalent,
    TalentGained,
    TalentLost,
    TalentReadied,
    TalentUsed,
    UseTalent,
)
from events.chronicle.words import Limit, TalentKind, TurnPart
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicle.state import ChronicleTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicle.conditions import cure, inflict
from service.rules.chronicle.finding import (
    character_named,
    character_with,
    entry_of,
    hero_named,
    hero_or_other,
    hero_with,
    moot_if_out,
    require_standing,
    resolved_entry,
    standing_hero,
)
from service.rules.chronicle.mechanics.harm import regain_hp
from service.rules.chronicle.mechanics.remedies import moot_if_needless, worth_using
from service.rules.chronicle.turns import acting_hero, engage, use_turn
from service.rules.context import Context
from service.rules.ruleset import Rule

HOW_USED = {
    TalentKind.ROLLED: "goes in the `talent` of a roll",
    TalentKind.PASSIVE: "is always on",
    TalentKind.QUICK: "needs no roll: play `use_talent`",
}


def usable_talent(hero: Hero, asked: str, kind: TalentKind) -> str:
    id_ = find_id(hero.talents, asked, "talent", f"on {hero.name}'s sheet")
    talent = hero.talents[id_].talent
    if talent.kind is not kind:
        raise Refusal("talent_does_not_fit", f"{talent.name} {HOW_USED[talent.kind]}.")
    if hero.talents[id_].spent:
        until = "the next session" if talent.limit is Limit.SESSION else "a Breather or a Rest"
        raise Refusal("talent_spent", f"{hero.name}'s {talent.name} is spent until {until}.")
    if talent.needs and talent.needs not in hero.conditions:
        raise Refusal("talent_does_not_fit", f"{hero.name} must be {talent.needs.title()} to use {talent.name}.")
    return id_


def spend_talent(hero: Hero, id_: str, target: str | None = None) -> TalentUsed:
    talent = by_id(hero.talents, id_, "talent").talent
    return TalentUsed(hero.id, id_, talent.name, talent.limit is not Limit.UNLIMITED, target)


def ready_talents(hero: Hero, limit: Limit) -> Iterator[Event]:
    for id_, held in hero.talents.items():
        if held.spent and held.talent.limit is limit:
            yield TalentReadied(hero.id, id_, held.name)


def admit_use_talent(table: ChronicleTable, command: UseTalent, asker: Asker) -> UseTalent:
    hero = acting_hero(table, command.character, asker, TurnPart.QUICK)
    id_ = usable_talent(hero, command.talent, TalentKind.QUICK)
    target = (hero_or_other if hero.talents[id_].talent.heals else character_named)(table, command.target or hero.id)
    require_standing(target)
    return UseTalent(hero.id, id_, target.id, worth_using(table, id_, hero.talents[id_].talent, target, asker))


def use_talent(table: ChronicleTable, command: UseTalent, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = standing_hero(context, command.character)
    target = character_with(table, command.target or hero.id)
    talent = by_id(hero.talents, command.talent, "talent").talent
    moot_if_out(context, target)
    moot_if_needless(talent, target, command.useful)
    yield from engage(context, hero.id, target.id)
    yield from use_turn(context, hero.id, TurnPart.QUICK)
    yield spend_talent(hero, command.talent, target.id)
    yield from regain_hp(context, target.id, talent.heals, "talent")
    yield from cure(context, target.id, talent.cures)
    yield from inflict(context, target.id, talent.condition)


def admit_give_talent(table: ChronicleTable, command: GiveTalent, asker: Asker) -> GiveTalent:
    hero = hero_named(table, command.character)
    held = {id_: one.talent for id_, one in hero.talents.items()}
    return GiveTalent(hero.id, resolved_entry(table.content.talents | held, command.talent, "talent"))


def give_talent(table: ChronicleTable, command: GiveTalent, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    held = {id_: one.talent for id_, one in hero.talents.items()}
    yield TalentGained(hero.id, *entry_of(table.content.talents | held, command.talent, "talent"))


def admit_remove_talent(table: ChronicleTable, command: RemoveTalent, asker: Asker) -> RemoveTalent:
    hero = hero_named(table, command.character)
    return RemoveTalent(hero.id, find_id(hero.talents, command.talent, "talent", f"on {hero.name}'s sheet"))


def remove_talent(table: ChronicleTable, command: RemoveTalent, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    if command.talent not in hero.talents:
        raise Moot("no_such_talent", f"{hero.name} does not have that talent.")
    yield TalentLost(hero.id, command.talent, hero.talents[command.talent].name)


RULES = (
    Rule(UseTalent, admit_use_talent, use_talent),
    Rule(GiveTalent, admit_give_talent, give_talent, gm_only=True),
    Rule(RemoveTalent, admit_remove_talent, remove_talent, gm_only=True),
)
