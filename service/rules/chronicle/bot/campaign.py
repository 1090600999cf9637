"""The bot's campaign. Each session has an opening, a tense scene, a fight and its aftermath.

The bot keeps no memory. It reads its place from the session's age in acts, and from the enemies on the table.
"""

from collections.abc import Iterator
from random import Random

from events.chronicle.calls import CallRoll
from events.chronicle.costs import Cost, OfferCosts
from events.chronicle.enemies import AddEnemy
from events.chronicle.fights import EndScene, StartFight, StartScene
from events.chronicle.growth import ReachGoalStep, SpendUpgrade
from events.chronicle.health import Breather, Rest, Rise
from events.chronicle.heroes import RemoveCharacter
from events.chronicle.items import GiveItem
from events.chronicle.luck import AwardLuck, Merit
from events.chronicle.magic import CallDebt, Cast
from events.chronicle.rolls import OfferHelp, Roll
from events.chronicle.sheets import Hero
from events.chronicle.words import SpellLink, Stat
from events.common import EndSession, Note, StartSession
from projections.chronicle.state import ChronicleTable, Enemy
from service.rules.chronicle.bot import story
from service.rules.chronicle.bot.answers import answers, by_gm, by_player, fitting_traits
from service.rules.chronicle.bot.battle import battle
from service.rules.chronicle.bot.rarities import rarities
from service.rules.ruleset import Move

SCENE_STARTS = 12
SCENE_ENDS = 28
LATEST_FIGHT = 60


def moves(table: ChronicleTable, rng: Random, thorough: bool) -> Iterator[Move]:
    for hero in story.PARTY:
        if hero.id not in table.characters:
            yield Move(hero.owner if hero.owner and table.plays(hero.owner) else table.gms[0], hero)
    if thorough and table.heroes and rng.random() < 0.3:
        yield from rarities(table, rng)
    yield from answers(table, rng)
    if table.fight:
        yield from battle(table, table.fight, rng)
    if table.session is None:
        yield from _between_sessions(table)
    else:
        yield from _session(table, table.session, rng)
    yield by_gm(Note("The tide turns."))


def _episode(session: int) -> story.Episode:
    return story.EPISODES[(session - 1) % len(story.EPISODES)]


def _between_sessions(table: ChronicleTable) -> Iterator[Move]:
    yield from (by_gm(RemoveCharacter(id_)) for id_ in table.enemies)
    yield by_gm(StartSession(_episode(table.sessions_started + 1).title))


def _session(table: ChronicleTable, session: int, rng: Random) -> Iterator[Move]:
    episode, age = _episode(session), table.at - table.session_began
    party = [hero for hero in table.heroes.values() if not (hero.down or hero.away)]
    yield from (by_gm(Rise(hero.id)) for hero in table.heroes.values() if hero.down and not hero.dead)
    if age == 0:
        yield by_gm(Note(episode.opening))
    if party and age < SCENE_ENDS:
        yield from _costs(table, rng)
        if age >= SCENE_STARTS and table.scene is None:
            yield by_gm(StartScene(episode.scene))
        yield from _exploring(table, party, rng)
    if table.scene:
        yield by_gm(EndScene())
    yield from (by_player(table, hero, Breather(hero.id)) for hero in party if hero.breather and hero.hp < hero.max_hp)
    if (
        party
        and age < LATEST_FIGHT
        and not any(enemy.out or enemy.hp < enemy.profile.hp for enemy in _cast(table, session))
    ):
        for entry in episode.enemies:
            yield by_gm(AddEnemy(id=_enemy_id(entry, session), bestiary=entry))
        yield by_gm(StartFight(title=episode.battle))
    yield from _aftermath(table, party, rng)
    yield by_gm(EndSession(episode.summary))


def _enemy_id(entry: str, session: int) -> str:
    lap = (session - 1) // len(story.EPISODES)
    return f"{entry}-{lap + 1}" if lap else entry


def _cast(table: ChronicleTable, session: int) -> list[Enemy]:
    ids = (_enemy_id(entry, session) for entry in _episode(session).enemies)
    return [table.enemies[id_] for id_ in ids if id_ in table.enemies]


def _costs(table: ChronicleTable, rng: Random) -> Iterator[Move]:
    """Name a cost for a roll that has only just fallen short."""
    if table.setbacks and table.setbacks[-1].roll >= table.at - 1 and not table.offers:
        hurt = rng.choice([Cost(hp=2), Cost(hp=3), Cost(condition="shaken")])
        yield by_gm(OfferCosts(table.setbacks[-1].roll, (hurt, Cost(text=rng.choice(story.COMPLICATIONS)))))


def _exploring(table: ChronicleTable, party: list[Hero], rng: Random) -> Iterator[Move]:
    stat, difficulty, stakes = rng.choice(story.CHALLENGES)
    hero = max(rng.sample(party, min(2, len(party))), key=lambda one: one.stats[stat])
    friend, whim, traits = rng.choice(party), rng.random(), fitting_traits(hero, rng)
    if whim < 0.2 and friend.magic:
        link, effect = rng.choice(list(SpellLink)), rng.choice(story.SPELLS)
        yield by_player(table, friend, Cast(character=friend.id, link=link, effect=effect))
    elif whim < 0.3 and friend.id not in table.helping:
        yield by_player(table, friend, OfferHelp(friend.id, hero.id))
    elif whim < 0.38 and hero.traits:
        yield by_gm(AwardLuck(hero.id, Merit.TRAIT, rng.choice(hero.traits)))
    elif whim < 0.6:
        yield by_gm(CallRoll(hero.id, stat, difficulty, stakes))
    roll = Roll(character=hero.id, stat=stat, difficulty=difficulty, stakes=stakes, traits=traits)
    yield by_player(table, hero, roll)


def _aftermath(table: ChronicleTable, party: list[Hero], rng: Random) -> Iterator[Move]:
    for hero in party:
        if hero.upgrades:
            choices = [
                SpendUpgrade(character=hero.id, stat=rng.choice(list(Stat))),
                SpendUpgrade(character=hero.id, trait=rng.choice(story.TRAITS)),
                SpendUpgrade(character=hero.id, talent=rng.choice([*table.content.talents, "rally"])),
                SpendUpgrade(character=hero.id, max_hp=True),
            ]
            yield from (by_player(table, hero, choice) for choice in rng.sample(choices, len(choices)))
    for debt in table.debts.values():
        if party and (debt.weight > 1 or rng.random() < 0.05):
            yield by_gm(CallDebt(debt.id, rng.choice(party).id))
    if party and rng.random() < 0.7:
        hero = rng.choice(party)
        yield by_gm(ReachGoalStep(hero.id) if rng.random() < 0.45 else GiveItem(hero.id, rng.choice(story.LOOT)))
    yield from (by_player(table, hero, Rest(hero.id)) for hero in party if hero.hp < hero.max_hp)
