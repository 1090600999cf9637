"""Each step of a Goal earns an upgrade, and the last earns two more."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.content import Talent
from events.chronicle.growth import GoalSet, GoalStepReached, ReachGoalStep, SetGoal, SpendUpgrade, UpgradeSpent
from events.chronicle.sheets import Goal, Hero
from events.chronicle.talents import TalentGained
from events.chronicle.words import GOAL_STEPS, MAX_STAT
from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from projections.chronicle.state import ChronicleTable
from projections.names import plain
from service.rules.asking import Asker
from service.rules.chronicle.finding import entry_of, living_hero, own_hero, resolved_entry
from service.rules.chronicle.magic.debts import grow_debts
from service.rules.chronicle.mechanics.harm import refit
from service.rules.context import Context
from service.rules.ruleset import Rule

COMPLETION_BONUS = 2
HP_PER_UPGRADE = 3


def goal_from(written: str | Goal) -> Goal:
    return Goal(written) if isinstance(written, str) else written


def admit_reach_goal_step(table: ChronicleTable, command: ReachGoalStep, asker: Asker) -> ReachGoalStep:
    return replace(command, character=own_hero(table, command.character, asker).id)


def reach_goal_step(table: ChronicleTable, command: ReachGoalStep, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = living_hero(table, command.character)
    if hero.goal is None:
        raise Moot("no_goal", f"{hero.name} has no Goal at present. Write one with `set_goal`.")
    step = hero.goal_step + 1
    completed = step == GOAL_STEPS
    text = command.text or (hero.goal.steps[step - 1] if step <= len(hero.goal.steps) else None)
    earned = 1 + COMPLETION_BONUS * completed
    repaid = min(earned, hero.upgrades_owed)
    yield GoalStepReached(hero.id, hero.goal.text, step, earned - repaid, completed, text, repaid)
    yield from grow_debts(table, hero.id)


def admit_set_goal(table: ChronicleTable, command: SetGoal, asker: Asker) -> SetGoal:
    hero = own_hero(table, command.character, asker)
    if command.goal is None:
        raise Malformed("missing_field", "`goal` is required.", field="goal")
    return replace(command, character=hero.id)


def set_goal(table: ChronicleTable, command: SetGoal, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = living_hero(table, command.character)
    yield GoalSet(hero.id, goal_from(command.goal or ""), hero.goal.text if hero.goal else None)


def admit_spend_upgrade(table: ChronicleTable, command: SpendUpgrade, asker: Asker) -> SpendUpgrade:
    hero = own_hero(table, command.character, asker)
    if sum(map(bool, (command.stat, command.trait, command.talent, command.max_hp))) != 1:
        raise Malformed("invalid_field", "Give exactly one of `stat`, `trait`, `talent` and `max_hp`.", field="stat")
    if isinstance(command.talent, Talent):
        asker.require_gm("approve a talent that is not in the game's content")
    if hero.upgrades == 0:
        raise Refusal("no_upgrades", f"{hero.name} has no upgrade to spend.")
    if table.fight_of(hero.id):
        raise Refusal("in_danger", "Upgrades are spent outside fights.")
    talent = resolved_entry(table.content.talents, command.talent, "talent") if command.talent else None
    command = replace(command, character=hero.id, talent=talent)
    _require_new(table, hero, command)
    return command


def _require_new(table: ChronicleTable, hero: Hero, command: SpendUpgrade) -> None:
    if command.stat and hero.stats[command.stat] >= MAX_STAT:
        raise Moot("stat_at_limit", f"{hero.name}'s {command.stat.title()} is already {MAX_STAT}.")
    if command.trait and plain(command.trait) in map(plain, hero.traits):
        raise Moot("already_known", f"{hero.name} already has that Trait.")
    if command.talent and entry_of(table.content.talents, command.talent, "talent")[0] in hero.talents:
        raise Moot("already_known", f"{hero.name} already has that talent.")


def spend_upgrade(table: ChronicleTable, command: SpendUpgrade, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = living_hero(table, command.character)
    _require_new(table, hero, command)
    talent = entry_of(table.content.talents, command.talent, "talent") if command.talent else None
    yield UpgradeSpent(
        character=hero.id,
        amount=min(1, hero.upgrades),
        owed=int(hero.upgrades == 0),
        stat=command.stat,
        rank=hero.stats[command.stat] + 1 if command.stat else 0,
        trait=command.trait,
        extra_hp=HP_PER_UPGRADE * command.max_hp,
    )
    if talent:
        yield TalentGained(hero.id, *talent)
    yield from refit(context, hero.id, lasting=True)


RULES = (
    Rule(ReachGoalStep, admit_reach_goal_step, reach_goal_step, gm_only=True),
    Rule(SetGoal, admit_set_goal, set_goal),
    Rule(SpendUpgrade, admit_spend_upgrade, spend_upgrade),
)
