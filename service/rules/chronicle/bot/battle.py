"""How the bot fights: heroes gang up on the weakest enemy, and enemies pick their targets at random."""

from collections.abc import Iterator
from random import Random

from events.chronicle.attacks import Attack, EnemyMove
from events.chronicle.content import Consumable
from events.chronicle.enemies import RevealEnemy
from events.chronicle.fights import EndFight, EndRound, LeaveFight
from events.chronicle.items import UseItem
from events.chronicle.magic import Cast
from events.chronicle.sheets import Hero
from events.chronicle.talents import UseTalent
from events.chronicle.turns import EndTurn, MoveHero
from events.chronicle.words import SpellLink, TalentKind
from events.messages import Command
from projections.chronicle.state import ChronicleTable, Enemy, Fight
from service.rules.chronicle.bot.answers import by_gm, by_player, fitting_traits
from service.rules.chronicle.offers.targets import foes
from service.rules.ruleset import Move

LONGEST_FIGHT = 12
WEAKNESS_FOUND_IN_ROUND = 3


def battle(table: ChronicleTable, fight: Fight, rng: Random) -> Iterator[Move]:
    heroes = [hero for id_ in fight.heroes if not (hero := table.heroes[id_]).down]
    enemies = foes(table)
    if heroes and enemies and fight.round <= LONGEST_FIGHT:
        yield from _round(table, fight, heroes, enemies, rng)
    yield by_gm(EndFight())


def _round(
    table: ChronicleTable, fight: Fight, heroes: list[Hero], enemies: list[Enemy], rng: Random
) -> Iterator[Move]:
    leader = max((table.enemies[id_] for id_ in fight.enemies), key=lambda enemy: enemy.profile.hp)
    if leader.down and rng.random() < 0.3:
        yield by_gm(LeaveFight(enemies[0].id, "with its leader gone, it runs"))
    if fight.round >= WEAKNESS_FOUND_IN_ROUND and not leader.down and not leader.weakness_revealed:
        yield by_gm(RevealEnemy(leader.id, stats=False))
    if waiting := fight.waiting(table.heroes):
        hero = table.heroes[fight.turn if fight.turn in waiting else rng.choice(waiting)]
        for command in _turn(hero, heroes, min(enemies, key=lambda enemy: enemy.hp), rng):
            yield by_player(table, hero, command)
    for id_ in fight.enemies:
        if table.enemies[id_].friendly and id_ not in fight.moved:
            yield by_gm(EnemyMove(id_, (enemies[0].id,)))
    for enemy in enemies:
        if enemy.id not in fight.moved:
            unused = [move.name for move in enemy.profile.specials if move.name not in enemy.used_specials]
            special = rng.choice(unused) if unused and rng.random() < 0.4 else None
            yield by_gm(EnemyMove(enemy.id, (rng.choice(heroes).id,), special))
    yield by_gm(EndRound())


def _turn(hero: Hero, friends: list[Hero], enemy: Enemy, rng: Random) -> Iterator[Command]:
    if "prone" in hero.conditions:
        yield MoveHero(hero.id, "back up, swearing")
    patient = min(friends, key=lambda friend: friend.hp / friend.max_hp)
    ready = {id_: held.talent for id_, held in hero.talents.items() if not held.spent}
    for id_, talent in ready.items():
        if talent.kind is TalentKind.QUICK and talent.heals and patient.hp * 2 < patient.max_hp:
            yield UseTalent(hero.id, id_, patient.id)
        elif talent.kind is TalentKind.QUICK and talent.condition == "exposed":
            yield UseTalent(hero.id, id_, enemy.id)
    for id_, held in hero.items.items():
        if isinstance(held.item, Consumable) and held.item.heals and patient.hp * 3 < patient.max_hp:
            yield UseItem(hero.id, id_, patient.id)
    traits, weakness = fitting_traits(hero, rng), enemy.weakness_revealed and enemy.profile.weakness is not None
    if hero.magic and hero.stats[hero.magic.stat] > 1 and hero.hp > 3 and rng.random() < 0.5:
        yield Cast(character=hero.id, link=SpellLink.SIGHT, spell="lash", target=enemy.id, traits=traits)
    for talent_id in (*(id_ for id_, talent in ready.items() if talent.on == "attack"), None):
        yield Attack(character=hero.id, enemy=enemy.id, traits=traits, talent=talent_id, weakness=weakness)
    yield EndTurn(hero.id)
