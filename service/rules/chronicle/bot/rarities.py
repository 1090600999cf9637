"""The moves that a plausible campaign seldom makes. Many are refused, and the bot then tries the next."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import asdict, replace

from events.chronicle.attacks import Attack, Defend, Hit
from events.chronicle.calls import CallRoll
from events.chronicle.conditions import AddCondition, RemoveCondition
from events.chronicle.content import Armour, Gear, Weapon
from events.chronicle.costs import Cost, OfferCosts, Waive
from events.chronicle.edits import Adjustment, EditSheet, Reword
from events.chronicle.enemies import AddEnemy, RevealEnemy
from events.chronicle.fights import JoinFight, LeaveFight, StartEnemyPhase
from events.chronicle.growth import ReachGoalStep, SetGoal
from events.chronicle.health import Die, Heal, TakeDamage
from events.chronicle.heroes import ImportHero, OldDebt, RemoveCharacter
from events.chronicle.items import EquipItem, GiveItem, RemoveItem, UseItem
from events.chronicle.luck import AwardLuck, Merit
from events.chronicle.magic import CallDebt, Cast, EditDebt
from events.chronicle.rolls import OfferHelp, Roll
from events.chronicle.sheets import Hero
from events.chronicle.talents import GiveTalent, RemoveTalent, UseTalent
from events.chronicle.turns import EndTurn, MoveHero, QuickAct
from events.chronicle.veterans import CarriedSheet, ImportSheet
from events.chronicle.words import Difficulty, SpellLink, Stat
from events.common import ChangeSettings, DefineContent, Note, Reveal, RotateSeeds
from events.messages import Command
from events.pools import Modifier
from events.words import Visibility
from projections.chronicle.state import ChronicleTable
from service.rules.chronicle.bot import story
from service.rules.chronicle.bot.answers import by_gm, by_player
from service.rules.ruleset import Move

TRIES = 4
GUEST = "teodor"
DOUBLE = "double"
VETERAN = ImportHero(
    id=GUEST,
    name="Teodor",
    stats={Stat.STRENGTH: 2, Stat.WILL: 3, Stat.WITS: 1},
    hp=9,
    luck=2,
    standing=2,
    traits=("Too old for this",),
    scars=("One good ear",),
    school="the_ledger",
    goal="Settle up",
    goal_step=2,
    items=("dagger", "potion", "potion"),
    talents=("rally",),
    debts=(OldDebt(2, "A winter that never came"),),
)
PRIZES = (Weapon(name="Harpoon", damage=3), Armour(name="Oilskin", blocks=1), Gear(name="Lucky coat", max_hp=3))


def rarities(table: ChronicleTable, rng: Random) -> Iterator[Move]:
    hero, friend = (rng.choice(list(table.heroes.values())) for _ in range(2))
    options = [
        *(by_player(table, hero, command) for command in _of_players(table, hero, friend, rng)),
        *map(by_gm, _about_heroes(table, hero, friend, rng)),
        *map(by_gm, _about_the_table(table, hero, rng)),
    ]
    if table.prices and rng.random() < 0.5:
        yield by_gm(ReachGoalStep(next(iter(table.prices.values())).character))
    yield from rng.sample(options, TRIES)


def _of_players(table: ChronicleTable, hero: Hero, friend: Hero, rng: Random) -> Iterator[Command]:
    id_, stat, difficulty = hero.id, rng.choice(list(Stat)), rng.choice(list(Difficulty))
    yield Roll(character=id_, stat=stat, visibility=rng.choice([Visibility.BLIND, Visibility.PRIVATE]))
    yield Roll(character=id_, stat=stat, traits=hero.traits[:1], bonds=tuple(bond.text for bond in hero.bonds[:1]))
    yield Roll(character=id_, stat=stat, difficulty=difficulty, modifier=Modifier(rng.randint(-3, 3)), accept=True)
    yield Defend(character=id_, stat=Stat.WILL, incoming=rng.randint(0, 12))
    yield Cast(character=id_, link=SpellLink.TOUCH, spell="mend", target=friend.id)
    yield Cast(character=id_, link=SpellLink.DEAL, spell="mend", target=id_, donor=friend.id)
    yield rng.choice(
        [
            Attack(character=id_, enemy=friend.id),
            Cast(character=id_, link=SpellLink.SIGHT, spell="lash", target=friend.id),
        ]
    )
    yield OfferHelp(id_, rng.choice([friend.id, None]))
    yield TakeDamage(id_, rng.choice([1, 3, 20]))
    yield from (MoveHero(id_), QuickAct(id_, "shouts a warning"), EndTurn(id_), JoinFight(id_))
    yield SetGoal(id_, rng.choice(story.GOALS))
    yield EditSheet(character=id_, away=not hero.away and rng.random() < 0.2)
    if hero.traits:
        yield Reword(id_, hero.traits[-1], rng.choice(story.TRAITS))
    if hero.items:
        item = rng.choice(list(hero.items))
        yield from (UseItem(id_, item, friend.id), EquipItem(id_, item, not hero.items[item].equipped))
        yield RemoveItem(id_, item, 1, rng.choice([friend.id, None]))
    if hero.talents:
        yield UseTalent(id_, rng.choice(list(hero.talents)))


def _about_heroes(table: ChronicleTable, hero: Hero, friend: Hero, rng: Random) -> Iterator[Command]:
    id_ = hero.id
    yield Roll(character=id_, stat=Stat.WITS, helpers=(friend.id,), free=True)
    yield CallRoll(id_, Stat.SENSES, modifier=Modifier(-1, "fog"))
    yield Hit(id_, rng.randint(0, 14), condition=rng.choice(["bleeding", None]), text="the roof comes in")
    yield from (Heal(id_, 4), AwardLuck(id_, Merit.GOAL), GiveItem(id_, rng.choice(PRIZES)))
    yield EditSheet(character=id_, adjust=Adjustment(hp=rng.randint(-9, 9), luck=rng.randint(-2, 2)), reason="a slip")
    yield EditSheet(character=id_, standing=rng.randint(0, 3), stats={Stat.STRENGTH: rng.randint(0, 3)})
    yield AddCondition(rng.choice(list(table.characters)), rng.choice([*table.content.conditions, "prone"]))
    yield GiveTalent(id_, rng.choice([*table.content.talents, "rally"]))
    yield from (RemoveCondition(id_, condition) for condition in hero.conditions)
    yield from (RemoveTalent(id_, talent) for talent in list(hero.talents)[2:3])
    guest = table.heroes.get(GUEST)
    yield VETERAN if guest is None else RemoveCharacter(GUEST) if guest.dead else Die(GUEST, "with the bill paid")
    yield RemoveCharacter(DOUBLE) if DOUBLE in table.heroes else ImportSheet(id=DOUBLE, sheet=_double_of(hero))
    for debt in list(table.debts)[:1]:
        yield from (EditDebt(debt, rng.randint(0, 3)), CallDebt(debt, consequence="A well runs dry"))


def _double_of(hero: Hero) -> CarriedSheet:
    return replace(CarriedSheet(**asdict(hero)), name="The double")


def _about_the_table(table: ChronicleTable, hero: Hero, rng: Random) -> Iterator[Command]:
    yield Note("The ferryman is lying.", rng.choice(list(Visibility)))
    yield from (Reveal(act) for act in list(table.secrets)[:2])
    yield from (Waive(prompt) for prompt in [*table.threats, *table.offers, *table.calls])
    yield rng.choice(
        [
            RotateSeeds(),
            ChangeSettings({"damage_floor": rng.choice(["one", "zero"]), "defend_miss_luck": rng.random() < 0.5}),
            ChangeSettings({"debt_growth": rng.choice(["plus_one", "double"])}),
            ChangeSettings({"success_on": rng.choice([4, 5, 5]), "max_luck": rng.randint(2, 4)}),
            DefineContent({"spells": {"lash": {"name": "Lash", "damage": rng.randint(2, 3)}}}),
        ]
    )
    yield from (StartEnemyPhase(), LeaveFight(hero.id))
    if table.fight:
        yield AddEnemy(id=f"rat-{table.at}", name="Wharf rat", hp=4, damage=3, revealed=rng.random() < 0.5)
        yield AddEnemy(name="Dock dog", hp=6, damage=3, friendly=True)
    if table.enemies:
        enemy = rng.choice(list(table.enemies))
        yield from (
            RevealEnemy(enemy, weakness=rng.random() < 0.5),
            TakeDamage(enemy, 3),
            Heal(enemy, 2),
            Hit(enemy, 3),
        )
        yield EditSheet(character=enemy, armour=rng.randint(0, 2), adjust=Adjustment(hp=-2))
        yield Attack(character=hero.id, enemy=enemy, weakness=True, free=True)
        yield from (OfferCosts(setback.roll, (Cost(enemy=enemy),)) for setback in table.setbacks[-1:])
