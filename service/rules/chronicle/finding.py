"""Finding the characters and the content that a command names."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from events.chronicle.enemies import EnemyFell
from events.chronicle.health import HeroFell
from events.chronicle.sheets import Hero
from events.refusals import Broken, Moot, Refusal
from projections.chronicle.state import ChronicleTable, Enemy
from projections.names import N, Named, by_id, find, find_id, plain
from service.rules.asking import Asker
from service.rules.context import Context

Inline = TypeVar("Inline", bound=Named)

LONGEST_ID = 64


def hero_named(table: ChronicleTable, asked: str) -> Hero:
    if asked in table.enemies:
        raise Broken("not_a_hero", f"{table.enemies[asked].name} is an enemy, not a hero.")
    return find(table.heroes, asked, "hero")


def enemy_named(table: ChronicleTable, asked: str) -> Enemy:
    if asked in table.heroes:
        raise Broken("not_an_enemy", f"{table.heroes[asked].name} is a hero, not an enemy.")
    return find(table.enemies, asked, "enemy")


def character_named(table: ChronicleTable, asked: str) -> Hero | Enemy:
    return table.character(asked) or find(table.characters, asked, "character")


def hero_or_other(table: ChronicleTable, asked: str) -> Hero | Enemy:
    """Whom to hit or heal. A name that a hero shares with an enemy means the hero."""
    allowed = table.rules_version >= 2 or any(enemy.friendly for enemy in table.enemies.values())
    return _preferring(hero_named, table, asked) if allowed else hero_named(table, asked)


def opponent_named(table: ChronicleTable, attacker: Hero, asked: str) -> Hero | Enemy:
    """Whom a hero attacks. A name that an enemy shares with a hero means the enemy."""
    opponent = _preferring(enemy_named, table, asked) if table.rules_version >= 2 else enemy_named(table, asked)
    if opponent.id == attacker.id:
        raise Refusal("own_target", f"{attacker.name} has to aim at someone else.")
    require_standing(opponent)
    return opponent


def _preferring(
    named: Callable[[ChronicleTable, str], Hero | Enemy], table: ChronicleTable, asked: str
) -> Hero | Enemy:
    try:
        return named(table, asked)
    except Broken:
        return character_named(table, asked)


def own_hero(table: ChronicleTable, asked: str, asker: Asker) -> Hero:
    """A living hero whom the asker may play."""
    hero = hero_named(table, asked)
    asker.require_control(hero.owner, hero.name)
    if hero.dead:
        raise Refusal("hero_dead", f"{hero.name} is dead.")
    return hero


def require_trust(table: ChronicleTable, asker: Asker, deed: str) -> None:
    """Only the GM may enter this, such as damage that they called out, unless the game has `trust_players`."""
    if not table.settings.trust_players:
        asker.require_gm(f"{deed} in this game")


def hero_with(table: ChronicleTable, id_: str) -> Hero:
    return by_id(table.heroes, id_, "hero")


def enemy_with(table: ChronicleTable, id_: str) -> Enemy:
    return by_id(table.enemies, id_, "enemy")


def character_with(table: ChronicleTable, id_: str) -> Hero | Enemy:
    return table.character(id_) or by_id(table.characters, id_, "character")


def require_standing(character: Hero | Enemy) -> None:
    if isinstance(character, Enemy):
        if character.out:
            raise Refusal("enemy_out", f"{character.name} has {'fallen' if character.down else 'fled'}.")
    elif character.dead:
        raise Refusal("hero_dead", f"{character.name} is dead.")
    elif character.down:
        raise Refusal("hero_down", f"{character.name} is down, until a fight ends or the GM plays `rise`.")


def moot_if_out(context: Context[ChronicleTable], character: Hero | Enemy) -> None:
    """For `decide`: a ruling can leave someone down, dead or fled before what they did, or what was done for them."""
    fell_just_now = any(
        isinstance(one, HeroFell | EnemyFell) and one.character == character.id for one in context.events
    )
    # Version 1 lets the act go ahead if a default taken in this same act has just put the character down.
    if fell_just_now and context.committed and context.now.rules_version < 2:
        return
    try:
        require_standing(character)
    except Refusal as refusal:
        raise Moot(refusal.code, refusal.detail) from None


def standing_hero(context: Context[ChronicleTable], id_: str) -> Hero:
    hero = hero_with(context.now, id_)
    moot_if_out(context, hero)
    return hero


def living_hero(table: ChronicleTable, id_: str) -> Hero:
    hero = hero_with(table, id_)
    if hero.dead:
        raise Moot("hero_dead", f"{hero.name} is dead.")
    return hero


def has_consent(context: Context[ChronicleTable], hero: Hero) -> bool:
    """Whether the act's player speaks for this hero. After a ruling the hero, or their owner, may be another."""
    return context.member in context.now.answerers(hero.owner)


def content_id(library: Mapping[str, N], asked: str, what: str) -> str:
    return find_id(library, asked, what, "in this game's content")


def resolved_entry(library: Mapping[str, N], asked: str | Inline, what: str) -> str | Inline:
    """For `admit`, where content is either named or given inline."""
    return content_id(library, asked, what) if isinstance(asked, str) else asked


def entry_of(library: Mapping[str, N], resolved: str | N, what: str) -> tuple[str, N]:
    """For `decide`: the entry, and its id on a sheet. An inline one goes by its name, so that two copies are one."""
    if isinstance(resolved, str):
        return resolved, by_id(library, resolved, what)
    return plain(resolved.name).replace(" ", "_")[:LONGEST_ID], resolved
