"""What the GM might do: run the game, its enemies and its rounds."""

from collections.abc import Iterator, Sequence

from events.chronicle.attacks import EnemyMove, Hit
from events.chronicle.calls import CallRoll
from events.chronicle.enemies import AddEnemy, RevealEnemy
from events.chronicle.fights import (
    EndFight,
    EndRound,
    EndScene,
    JoinFight,
    LeaveFight,
    StartEnemyPhase,
    StartFight,
    StartScene,
)
from events.chronicle.growth import ReachGoalStep
from events.chronicle.health import Heal, Rise
from events.chronicle.heroes import RemoveCharacter
from events.chronicle.luck import AwardLuck, Merit
from events.chronicle.magic import CallDebt
from events.chronicle.sheets import Hero
from events.chronicle.words import Stat
from events.common import EndSession, StartSession
from projections.chronicle.state import ChronicleTable, Enemy
from projections.views import Input
from service.rules.chronicle.offers.targets import allies, called, foes
from service.rules.offers import Offer

MOST_ENTRIES = 25


def game_offers(table: ChronicleTable) -> Iterator[Offer]:
    if fight := table.fight:
        if fight.waiting(table.heroes):
            yield Offer("Let the enemies act now", StartEnemyPhase())
        yield Offer("End the round", EndRound())
        yield Offer("End the fight", EndFight())
        return
    names = called(table)
    if table.heroes and foes(table):
        yield Offer("Start a fight", StartFight())
    yield Offer("End the tense scene", EndScene()) if table.scene else Offer("Start a tense scene", StartScene())
    yield from (Offer(f"Let {names[hero.id]} get up", Rise(hero.id)) for hero in table.heroes.values() if hero.down)
    for debt in table.debts.values():
        yield Offer(f"Call in {names[debt.character]}'s Debt of {debt.weight} HP", CallDebt(debt.id))
    yield Offer("End the session", EndSession()) if table.session else Offer("Start a session", StartSession())
    for entry, beast in list(table.content.bestiary.items())[:MOST_ENTRIES]:
        yield Offer(f"Add {beast.name}", AddEnemy(bestiary=entry))


def enemy_offers(table: ChronicleTable, enemy: Enemy) -> Iterator[Offer]:
    name, fight = called(table)[enemy.id], table.fight
    if enemy.out:
        yield from () if fight else [Offer(f"Remove {name}", RemoveCharacter(enemy.id))]
        return
    if fight and enemy.id in fight.enemies:
        if enemy.id not in fight.moved and (enemy.friendly or not fight.waiting(table.heroes)):
            yield from _moves(table, enemy)
        yield Offer(f"{name} leaves the fight", LeaveFight(enemy.id))
    elif fight:
        yield Offer(f"{name} joins the fight", JoinFight(enemy.id))
    if enemy.hp < enemy.max_hp and not fight:
        yield Offer(f"Heal {name}", Heal(enemy.id, 1), Input("amount", "How much HP", "number"))
    yield Offer(f"Reveal {name}'s numbers", RevealEnemy(enemy.id, weakness=False))
    if enemy.profile.weakness:
        yield Offer(f"Reveal {name}'s weakness", RevealEnemy(enemy.id, stats=False))


def _moves(table: ChronicleTable, enemy: Enemy) -> Iterator[Offer]:
    names, beast = called(table), enemy.profile
    targets: Sequence[Hero | Enemy] = foes(table) if enemy.friendly else allies(table)
    for special in (None, *(move.name for move in beast.specials if move.name not in enemy.used_specials)):
        for target in targets:
            label = f"{names[enemy.id]} uses {special or beast.move} on {names[target.id]}"
            yield Offer(label, EnemyMove(enemy.id, (target.id,), special))


def gm_offers(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    """What the GM might do to a player's hero."""
    name = called(table)[hero.id]
    yield from (Offer(f"Ask {name} to roll {stat.title()}", CallRoll(hero.id, stat)) for stat in Stat)
    yield Offer(f"Hit {name}", Hit(hero.id, 1), Input("damage", "How hard it hits", "number"))
    if hero.hp < hero.max_hp:
        yield Offer(f"Heal {name}", Heal(hero.id, 1), Input("amount", "How much HP", "number"))
    if hero.luck < table.settings.max_luck:
        yield Offer(f"Give {name} Luck for a sacrifice to the Goal", AwardLuck(hero.id, Merit.GOAL))
        for trait in hero.traits:
            yield Offer(f'Give {name} Luck for "{trait}"', AwardLuck(hero.id, Merit.TRAIT, trait))
    yield Offer(f"Confirm the next step of {name}'s Goal", ReachGoalStep(hero.id))
