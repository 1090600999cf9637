"""The rolls that a hero might make: attacks, spells, plain rolls and Defends."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.attacks import Attack, Defend
from events.chronicle.magic import Cast
from events.chronicle.rolls import PoolCommand, Roll
from events.chronicle.sheets import Hero
from events.chronicle.words import RollKind, SpellLink, Stat, TalentKind
from projections.chronicle.prompts import defence_label
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import DEFENCES
from projections.views import Input
from service.rules.chronicle.attacks.attacking import UNARMED, in_hand, weapons_of
from service.rules.chronicle.mechanics.pools import Attempt
from service.rules.chronicle.mechanics.remedies import may_be_hurt
from service.rules.chronicle.offers.targets import allies, called, foes, party
from service.rules.offers import Offer


def _with_talents(attempt: Attempt, label: str, command: PoolCommand) -> Iterator[Offer]:
    hero = attempt.hero
    for id_, held in hero.talents.items():
        talent = held.talent
        ready = talent.kind is TalentKind.ROLLED and not held.spent and talent.needs in (None, *hero.conditions)
        if ready and attempt.fits(talent, declared=True):
            yield Offer(f"{label}, using {talent.name}", replace(command, talent=id_))


def attacks(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    names, weapons, drawn = called(table), weapons_of(hero), in_hand(hero)
    for id_ in dict.fromkeys([drawn, *(id_ for id_ in weapons if id_ != UNARMED)]):
        for enemy in foes(table):
            label = f"Attack {names[enemy.id]} with {weapons[id_].name}"
            attack = Attack(character=hero.id, enemy=enemy.id, weapon=id_)
            yield Offer(label, attack)
            if id_ == drawn:
                yield from _with_talents(Attempt(hero, RollKind.ATTACK, weapons[id_].stat), label, attack)
                if enemy.weakness_revealed and enemy.profile.weakness:
                    yield Offer(f"{label}, at its weakness", replace(attack, weakness=True))


def spells(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    if hero.magic is None:
        return
    attempt = Attempt(hero, RollKind.CAST, hero.magic.stat)
    for label, cast in _casts(table, hero):
        yield Offer(label, cast)
        yield from _with_talents(attempt, label, cast)
    freely = Cast(character=hero.id, link=SpellLink.SIGHT, effect="A spell")
    yield Offer("Cast a spell in your own words", freely, Input("effect", "What the spell is meant to do"))


def _casts(table: ChronicleTable, hero: Hero) -> Iterator[tuple[str, Cast]]:
    names = called(table)
    for id_, spell in table.content.spells.items():
        if spell.school not in (None, hero.school):
            continue
        label, cast = f"Cast {spell.name}", Cast(character=hero.id, link=SpellLink.SIGHT, spell=id_)
        if spell.damage:
            yield from ((f"{label} at {names[foe.id]}", replace(cast, target=foe.id)) for foe in foes(table))
        elif spell.heals:
            for ally in filter(may_be_hurt, allies(table)):
                for donor in party(table) if ally is hero else [hero]:
                    if donor is not ally and donor.hp > 1:
                        source = f", with HP from {names[donor.id]}"
                        yield f"{label} on {names[ally.id]}{source}", replace(cast, target=ally.id, donor=donor.id)
        else:
            yield label, cast


def plain_rolls(hero: Hero) -> Iterator[Offer]:
    for stat in Stat:
        label, roll = f"Roll {stat.title()}", Roll(character=hero.id, stat=stat)
        yield Offer(label, roll)
        yield from _with_talents(Attempt(hero, RollKind.CHECK, stat), label, roll)


def called_rolls(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    """The prompt offers the bare roll. These bring a Trait or a talent to it."""
    for call in table.calls.values():
        if call.character == hero.id:
            label = f"Roll {call.stat.title()}"
            roll = Roll(character=hero.id, stat=call.stat, difficulty=call.difficulty, prompt=call.prompt)
            yield from (Offer(f'{label} with "{trait}"', replace(roll, traits=(trait,))) for trait in hero.traits)
            yield from _with_talents(Attempt(hero, RollKind.CHECK, call.stat), label, roll)


def defends(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    """The prompt offers the bare Defends. These bring a talent to one."""
    for threat in table.threats_to(hero.id):
        for stat in DEFENCES:
            defend = Defend(character=hero.id, stat=stat, prompt=threat.prompt)
            yield from _with_talents(Attempt(hero, RollKind.DEFEND, stat), defence_label(table, threat, stat), defend)
