"""Dodging, blocking or enduring a hit: a roll that has no Target and costs no turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicle.attacks import Defend
from events.chronicle.rolls import Guard, Strike
from events.chronicle.sheets import Hero
from events.chronicle.words import RollKind, RollOutcome
from events.messages import Event
from events.refusals import Malformed, Moot, Refusal
from projections.chronicle.damage import defence
from projections.chronicle.odds import odds_by
from projections.chronicle.state import ChronicleTable
from projections.chronicle.wording import DEFENCES
from service.rules.asking import Asker
from service.rules.chronicle.finding import hero_with, own_hero, require_standing
from service.rules.chronicle.mechanics.harm import defend_prompt, exposure_of, threaten
from service.rules.chronicle.mechanics.pools import Attempt, admit_pool, parts_of, talents_in_play
from service.rules.chronicle.mechanics.rolling import RollPreview, pool_from, throw
from service.rules.chronicle.turns import wait_for_defend
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule


def admit_defend(table: ChronicleTable, command: Defend, asker: Asker) -> Defend:
    hero = own_hero(table, command.character, asker)
    require_standing(hero)
    if command.stat not in DEFENCES:
        raise Refusal("cannot_defend", f"A Defend takes Agility, Strength or Will, not {command.stat.title()}.")
    if command.incoming is None:
        command = replace(command, prompt=_prompt_answered(table, hero, command.prompt))
    elif command.prompt:
        raise Malformed("invalid_field", "Give `prompt` or `incoming`, not both.", field="incoming")
    elif threats := table.threats_to(hero.id):
        wait_for_defend(hero, threats[0].damage, asker, "Leave out `incoming`.")
    return admit_pool(table, Attempt(hero, RollKind.DEFEND, command.stat), command, asker)


def _prompt_answered(table: ChronicleTable, hero: Hero, asked: str | None) -> str:
    prompts = [threat.prompt for threat in table.threats_to(hero.id)]
    # Also allow for the strike back that a pending weak attack will draw, which admission cannot see coming.
    for roll in table.rolls.values():
        if (
            roll.character == hero.id
            and isinstance(roll.purpose, Strike)
            and roll.purpose.enemy not in table.heroes
            and roll.outcome is not RollOutcome.SUCCESS
        ):
            prompts.append(defend_prompt(roll.roll, hero.id))
    if not prompts:
        raise Moot("nothing_to_defend", f"{hero.name} has nothing to Defend against. Give the damage as `incoming`.")
    if asked is not None and asked not in prompts:
        raise Moot("no_such_prompt", f'{hero.name} has no Defend "{asked}".', open=prompts)
    return asked or prompts[0]


def _bonus(attempt: Attempt, command: Defend) -> int:
    return sum(talent.blocks for talent in talents_in_play(attempt, command))


def defend(table: ChronicleTable, command: Defend, context: Context[ChronicleTable]) -> Iterator[Event]:
    hero = hero_with(table, command.character)
    attempt = Attempt(hero, RollKind.DEFEND, command.stat)
    bonus = _bonus(attempt, command)
    if command.incoming is not None:
        yield from threaten(context, context.number, hero.id, command.incoming, "hit")
    threat = context.now.threats.get(command.prompt or defend_prompt(context.number, hero.id))
    if threat is None or threat.character != hero.id:
        raise Moot("nothing_to_defend", f"{hero.name} has nothing to Defend against.")
    claimed = table.rules_version >= 2 and command.incoming is not None and context.member not in table.gms
    guard = Guard(
        prompt=threat.prompt,
        incoming=threat.damage,
        bonus=bonus,
        enemy=threat.enemy,
        condition=threat.condition,
        claimed=claimed,
    )
    yield from throw(context, attempt, command, None, guard)


def forecast_defend(table: ChronicleTable, command: Defend, asker: Asker) -> Preview:
    hero = hero_with(table, command.character)
    attempt = Attempt(hero, RollKind.DEFEND, command.stat)
    pool = pool_from(parts_of(table, attempt, command))
    if command.incoming is not None:
        incoming = command.incoming + exposure_of(hero)
    elif threat := table.threats.get(command.prompt or ""):
        incoming = threat.damage
    else:
        return RollPreview(pool=pool)
    guard = Guard(prompt="", incoming=incoming, bonus=_bonus(attempt, command), enemy=None, condition=None)

    def chances(luck: int) -> dict[str, float]:
        def fate(hits: int) -> str:
            damage = defence(table, hero.id, guard, hits + luck).damage
            return "down" if damage >= hero.hp else "hurt" if damage else "unhurt"

        return odds_by(pool.dice, table.settings.success_on, ("unhurt", "hurt", "down"), fate)

    return RollPreview(pool=pool, odds=chances(0), odds_with_luck=chances(1))


RULES = (Rule(Defend, admit_defend, defend, forecast_defend),)
