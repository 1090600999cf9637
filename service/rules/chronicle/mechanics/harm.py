"""The ways that HP changes, and all that follows from them. Other rules go through these."""

from collections.abc import Iterator
from typing import Literal

from events.chronicle.attacks import Provocation, Threatened
from events.chronicle.content import Consumable, Gear, Item, Talent
from events.chronicle.costs import PromptClosed
from events.chronicle.enemies import EnemyFell, EnemyHurt
from events.chronicle.health import HeroFell, HpLost, HpRegained, MaxHpChanged
from events.chronicle.sheets import Hero
from events.chronicle.words import DamageFloor, Ending, Harm, Stat
from events.messages import Event
from events.refusals import Moot
from projections.chronicle.state import ChronicleTable, Enemy
from service.rules.chronicle.conditions import end_conditions
from service.rules.chronicle.mechanics.luck import stir_bonds
from service.rules.context import Context

BASE_HP = 12
HP_PER_STRENGTH = 2
EXPOSURE = 2


def natural_max_hp(hero: Hero) -> int:
    """Max HP from Strength and gear alone."""
    gear = sum(held.item.max_hp for held in hero.items.values() if held.equipped and isinstance(held.item, Gear))
    return BASE_HP + HP_PER_STRENGTH * hero.stats[Stat.STRENGTH] + gear


def refit(context: Context[ChronicleTable], id_: str, *, lasting: bool) -> Iterator[Event]:
    """Bring max HP into line with the sheet. A `lasting` rise lifts current HP too."""
    hero = context.now.heroes[id_]
    most = max(1, natural_max_hp(hero) + hero.extra_hp)
    if most != hero.max_hp:
        lift = max(0, most - hero.max_hp) if lasting and not hero.down else 0
        yield MaxHpChanged(id_, most, min(most, hero.hp + lift) - hero.hp)


def through_armour(table: ChronicleTable, damage: int, armour: int) -> int:
    if damage <= 0:
        return 0
    return max(int(table.settings.damage_floor is DamageFloor.ONE), damage - armour)


def lose_hp(
    context: Context[ChronicleTable],
    id_: str,
    amount: int,
    cause: Harm,
    *,
    enemy: str | None = None,
    reason: str | None = None,
    own: bool = False,
) -> Iterator[Event]:
    """`own` marks the hero's own Price or Debt, which stirs no Bond."""
    hero = context.now.heroes[id_]
    if (lost := min(amount, hero.hp)) == 0:
        return
    yield HpLost(character=id_, amount=lost, cause=cause, enemy=enemy, reason=reason)
    if lost == hero.hp:
        yield from fall(context, id_, enemy)
    if not own:
        yield from stir_bonds(context, hero)


def fall(context: Context[ChronicleTable], id_: str, enemy: str | None = None) -> Iterator[Event]:
    yield HeroFell(id_, enemy)
    for threat in context.now.threats_to(id_):
        yield PromptClosed(threat.prompt, "defend", id_)


def regain_hp(
    context: Context[ChronicleTable],
    id_: str,
    amount: int,
    cause: Literal["healing", "item", "talent", "spell", "breather", "rest"],
    reason: str | None = None,
) -> Iterator[Event]:
    hero = context.now.heroes[id_]
    if amount and not hero.down:
        yield HpRegained(id_, min(amount, hero.max_hp - hero.hp), cause, reason)
        yield from end_conditions(context, id_, Ending.HEALING)


def may_be_hurt(target: Hero | Enemy) -> bool:
    """As far as players know. To tell them that a hidden enemy is unhurt would give its numbers away."""
    return (
        target.hp < target.max_hp if isinstance(target, Hero) else not target.revealed or target.hp < target.profile.hp
    )


def is_food(id_: str, item: Item) -> bool:
    return isinstance(item, Consumable) and (item.rations or id_ == "rations")


def is_told(id_: str, remedy: Consumable | Talent) -> bool:
    """Whether it has no effect for the server to apply, so that what it does is for the table to say."""
    other = remedy.condition if isinstance(remedy, Talent) else is_food(id_, remedy)
    return not (remedy.heals or remedy.cures or other)


def does_good(remedy: Consumable | Talent, target: Hero | Enemy) -> bool:
    """Whether it would heal the target, or end or start a condition."""
    ailing = isinstance(target, Hero) and (
        target.hp < target.max_hp or any(Ending.HEALING in condition.ends for condition in target.conditions.values())
    )
    starts = isinstance(remedy, Talent) and remedy.condition not in (None, *target.conditions)
    return (remedy.heals > 0 and ailing) or starts or any(id_ in target.conditions for id_ in remedy.cures)


def moot_if_needless(remedy: Consumable | Talent, target: Hero | Enemy, was_useful: bool | None) -> None:
    if was_useful and not does_good(remedy, target):
        raise Moot("no_change", f"{remedy.name} would do nothing to {target.name}.")


def wound(
    context: Context[ChronicleTable], enemy: Enemy, dealt: int, amount: int, cause: Harm, by: str | None = None
) -> Iterator[Event]:
    if enemy.down:
        return
    lost = min(amount, enemy.hp)
    yield EnemyHurt(character=enemy.id, dealt=dealt, amount=lost, cause=cause, by=by, concealed=not enemy.revealed)
    if lost == enemy.hp:
        yield EnemyFell(enemy.id, by)
    if lost:
        yield from stir_bonds(context, enemy)


def hit_enemy(
    context: Context[ChronicleTable], id_: str, damage: int, cause: Harm, by: str, *, weakness: bool
) -> Iterator[Event]:
    if (enemy := context.now.enemies.get(id_)) is None:
        return
    dealt = damage + exposure_of(enemy)
    flaw = enemy.profile.weakness if weakness else None
    armour = 0 if flaw and flaw.ignores_armour else enemy.profile.armour
    amount = through_armour(context.now, dealt + (flaw.extra_damage if flaw else 0), armour)
    yield from wound(context, enemy, dealt, amount, cause, by)
    yield from end_conditions(context, id_, Ending.HIT)


def exposure_of(character: Hero | Enemy) -> int:
    return sum(condition.extra_damage for condition in character.conditions.values())


def defend_prompt(origin: int, hero: str) -> str:
    return f"{origin}.defend.{hero}"


def threaten(
    context: Context[ChronicleTable],
    origin: int,
    id_: str,
    damage: int,
    cause: Provocation,
    *,
    enemy: str | None = None,
    condition: str | None = None,
    text: str | None = None,
) -> Iterator[Event]:
    """Make a hero Defend. `origin` is the act that the hit comes from, which names the prompt."""
    hero = context.now.heroes[id_]
    if hero.down:
        return
    exposure = exposure_of(hero)
    if cause == "opening" and "exposed" not in hero.conditions:
        exposed = context.now.content.conditions.get("exposed")
        exposure += exposed.extra_damage if exposed else EXPOSURE
    yield Threatened(
        prompt=defend_prompt(origin, id_),
        character=id_,
        damage=damage + exposure,
        exposure=exposure,
        cause=cause,
        enemy=enemy,
        condition=condition,
        text=text,
    )
    yield from end_conditions(context, id_, Ending.HIT)
