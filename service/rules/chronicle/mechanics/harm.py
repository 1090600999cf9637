"""The ways that HP changes, and all that follows from them. Other rules go through these."""

from collections.abc import Iterator

from events.chronicle.attacks import Provocation, Threatened
from events.chronicle.content import Gear
from events.chronicle.costs import PromptClosed
from events.chronicle.enemies import EnemyFell, EnemyHealed, EnemyHurt
from events.chronicle.health import HeroFell, HpLost, HpRegained, MaxHpChanged, Relief
from events.chronicle.sheets import Hero
from events.chronicle.words import Ending, Harm, Stat
from events.messages import Event
from projections.chronicle.damage import through_armour
from projections.chronicle.state import ChronicleTable, Enemy
from projections.chronicle.wording import dropped_blow
from service.rules.asking import Asker
from service.rules.chronicle.conditions import end_conditions, inflict
from service.rules.chronicle.finding import character_with
from service.rules.chronicle.mechanics.luck import stir_bonds
from service.rules.context import Context

HP_PER_STRENGTH = 2
EXPOSURE = 2


def natural_max_hp(hero: Hero) -> int:
    """Max HP from Strength and gear alone."""
    gear = sum(held.item.max_hp for held in hero.items.values() if held.equipped and isinstance(held.item, Gear))
    return hero.base_hp + HP_PER_STRENGTH * hero.stats[Stat.STRENGTH] + gear


def refit(context: Context[ChronicleTable], id_: str, *, lasting: bool) -> Iterator[Event]:
    """Bring max HP into line with the sheet. A `lasting` rise lifts current HP too."""
    hero = context.now.heroes[id_]
    most = max(1, natural_max_hp(hero) + hero.extra_hp)
    if most != hero.max_hp:
        lift = max(0, most - hero.max_hp) if lasting and not hero.down else 0
        yield MaxHpChanged(id_, most, min(most, hero.hp + lift) - hero.hp)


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
    """`own` means that the loss is the hero's own Price or Debt, which gives no bonded hero Luck."""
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
    yield from _drop_blows(context.now, id_)


def _drop_blows(table: ChronicleTable, id_: str) -> Iterator[Event]:
    for threat in table.threats_to(id_):
        yield PromptClosed(threat.prompt, "defend", id_)


def depart(table: ChronicleTable, id_: str) -> Iterator[Event]:
    """A hero is about to die or be removed, which ends the blows that they face. Version 1 has no event for that."""
    if table.rules_version >= 2:
        yield from _drop_blows(table, id_)


def warn_of_blows(table: ChronicleTable, id_: str, asker: Asker) -> None:
    """Version 1 drops a departing hero's open blows with no event, so tell the GM of them in a ruling's plan."""
    if asker.vouched and table.rules_version < 2 and table.threats_to(id_):
        asker.wait_for_prompt(dropped_blow(table.heroes[id_].name))


def regain_hp(
    context: Context[ChronicleTable],
    id_: str,
    amount: int,
    cause: Relief,
    reason: str | None = None,
) -> Iterator[Event]:
    patient = character_with(context.now, id_)
    if amount == 0 or patient.down:
        return
    gained = min(amount, patient.max_hp - patient.hp)
    if isinstance(patient, Hero):
        yield HpRegained(id_, gained, cause, reason)
    else:
        yield EnemyHealed(
            character=id_, given=amount, amount=gained, cause=cause, reason=reason, concealed=not patient.revealed
        )
    yield from end_conditions(context, id_, Ending.HEALING)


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


def land_blow(
    context: Context[ChronicleTable], origin: int, id_: str, damage: int, cause: Harm, by: str, *, weakness: bool
) -> Iterator[Event]:
    """A hero's attack or spell has hit. Another hero gets to Defend; the GM never rolls."""
    if id_ in context.now.heroes and context.now.rules_version >= 2:
        yield from threaten(context, origin, id_, damage, "hit", enemy=by)
    else:
        yield from hit_enemy(context, id_, damage, cause, by, weakness=weakness)


def hit_enemy(
    context: Context[ChronicleTable],
    id_: str,
    damage: int,
    cause: Harm,
    by: str | None,
    *,
    weakness: bool = False,
    condition: str | None = None,
) -> Iterator[Event]:
    if (enemy := context.now.enemies.get(id_)) is None:
        return
    dealt = damage + exposure_of(enemy)
    flaw = enemy.profile.weakness if weakness else None
    armour = 0 if flaw and flaw.ignores_armour else enemy.profile.armour
    amount = through_armour(context.now, dealt + (flaw.extra_damage if flaw else 0), armour)
    yield from wound(context, enemy, dealt, amount, cause, by)
    yield from end_conditions(context, id_, Ending.HIT)
    if amount:
        yield from inflict(context, id_, condition)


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
