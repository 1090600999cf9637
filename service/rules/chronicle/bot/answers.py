"""How the bot's players answer prompts, and dress their rolls."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from events.chronicle.attacks import Defend
from events.chronicle.growth import SetGoal
from events.chronicle.health import NameScar
from events.chronicle.rolls import Guard, Roll, Rolled
from events.chronicle.sheets import Hero
from events.chronicle.words import RollOutcome
from events.messages import Command
from projections.chronicle.damage import defence
from projections.chronicle.prompts import prompts
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import DEFENCES
from projections.views import ANY_GM, Prompt
from service.rules.chronicle.bot import story
from service.rules.ruleset import BOT_GM, Move


def by_player(table: ChronicleTable, hero: Hero, command: Command) -> Move:
    return Move(table.answerers(hero.owner)[0], command)


def by_gm(command: Command) -> Move:
    return Move(BOT_GM, command)


def fitting_traits(hero: Hero, rng: Random) -> tuple[str, ...]:
    """A good Trait fits about one roll in three."""
    return (rng.choice(hero.traits),) if hero.traits and rng.random() < 1 / 3 else ()


def answers(table: ChronicleTable, rng: Random) -> Iterator[Move]:
    for prompt in prompts(table, ANY_GM):
        hero = table.heroes[prompt.character or ""]
        for command in _choices(table, hero, prompt, rng):
            yield by_player(table, hero, command)


def _choices(table: ChronicleTable, hero: Hero, prompt: Prompt, rng: Random) -> Iterator[Command]:
    first = prompt.options[0].command
    if prompt.kind == "luck":
        roll = next(roll for roll in table.rolls.values() if roll.character == hero.id)
        yield first if _worth_luck(table, hero, roll) else prompt.options[-1].command
    elif isinstance(first, Defend):
        best = replace(first, stat=max(DEFENCES, key=hero.stats.__getitem__))
        yield from (replace(best, talent=id_) for id_, held in hero.talents.items() if held.talent.blocks)
        yield best
    elif isinstance(first, Roll):
        yield replace(first, traits=fitting_traits(hero, rng))
    elif isinstance(first, NameScar):
        fresh = [text for text in story.SCARS if all(scar.text != text for scar in hero.scars)]
        yield replace(first, text=rng.choice(fresh or story.SCARS))
    elif isinstance(first, SetGoal):
        yield replace(first, goal=rng.choice(story.GOALS))
    else:
        yield rng.choice(prompt.options).command


def _worth_luck(table: ChronicleTable, hero: Hero, roll: Rolled) -> bool:
    if isinstance(guard := roll.purpose, Guard):
        without, with_luck = (defence(table, hero.id, guard, roll.successes + luck).damage for luck in (0, 1))
        return without >= hero.hp > with_luck
    return roll.outcome is not RollOutcome.SUCCESS
