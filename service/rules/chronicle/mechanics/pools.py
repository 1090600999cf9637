"""A pool is three dice, plus a Stat and whatever else fits, summed and then held between three and eight."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from events.chronicle.content import Condition, Gear, Talent
from events.chronicle.rolls import PoolCommand
from events.chronicle.sheets import Hero
from events.chronicle.words import Difficulty, Limit, RollKind, Scope, Stat, TalentKind, TurnPart
from events.messages import visibility_of
from events.pools import Part
from events.refusals import Forbidden, Refusal
from events.words import Visibility
from projections.chronicle.bounds import FEWEST_DICE, MOST_DICE
from projections.chronicle.state import ChronicleTable
from projections.names import by_id, find_id
from projections.prose import counted
from service.rules.asking import Asker
from service.rules.chronicle.finding import hero_named, hero_with, require_trust
from service.rules.chronicle.mechanics.luck import bond_named, trait_named
from service.rules.chronicle.talents import usable_talent
from service.rules.chronicle.turns import require_ready

C = TypeVar("C", bound=PoolCommand)

BASE = Part("base", "Base", 3)
SLOTS = 2


class Attempt(NamedTuple):
    """Who rolls, for what and on which Stat. `extra` is any part that only this kind of roll has."""

    hero: Hero
    kind: RollKind
    stat: Stat
    extra: tuple[Part, ...] = ()

    def fits(self, effect: Gear | Talent | Condition, *, declared: bool = False) -> bool:
        in_scope = declared if effect.on is Scope.DECLARED else effect.on in (Scope.ANY, self.kind.value)
        return in_scope and effect.stat in (None, self.stat)


def talents_in_play(attempt: Attempt, command: PoolCommand) -> list[Talent]:
    hero = attempt.hero
    talents = [
        talent
        for held in hero.talents.values()
        if (talent := held.talent).kind is TalentKind.PASSIVE
        and attempt.fits(talent)
        and (talent.needs is None or talent.needs in hero.conditions)
    ]
    return [*talents, by_id(hero.talents, command.talent, "talent").talent] if command.talent else talents


def parts_of(table: ChronicleTable, attempt: Attempt, command: PoolCommand) -> tuple[Part, ...]:
    return tuple(_parts(table, attempt, command))


def _parts(table: ChronicleTable, attempt: Attempt, command: PoolCommand) -> Iterator[Part]:
    hero = attempt.hero
    yield BASE
    yield Part("stat", attempt.stat.title(), hero.stats[attempt.stat])
    for trait in command.traits:
        yield Part("trait", trait, 1)
    for bond in command.bonds:
        yield Part("bond", bond, 1)
    for helper in command.helpers:
        yield Part("helper", hero_with(table, helper).name, 1)
    for id_, held in hero.items.items():
        gear = held.item
        if held.equipped and isinstance(gear, Gear) and gear.dice and attempt.fits(gear, declared=id_ in command.items):
            yield Part("item", gear.name, gear.dice)
    for talent in talents_in_play(attempt, command):
        if talent.dice:
            yield Part("talent", talent.name, talent.dice)
    for condition in hero.conditions.values():
        if condition.dice and attempt.fits(condition):
            yield Part("condition", condition.name, condition.dice)
    yield from attempt.extra
    if command.modifier:
        yield Part("modifier", command.modifier.name, command.modifier.dice)


def total_of(parts: tuple[Part, ...]) -> int:
    return sum([part.dice for part in parts])


def size_of(parts: tuple[Part, ...]) -> int:
    return max(FEWEST_DICE, min(MOST_DICE, total_of(parts)))


def last_die_counts(parts: tuple[Part, ...]) -> bool:
    return FEWEST_DICE < total_of(parts) <= MOST_DICE


def with_able_helpers(table: ChronicleTable, command: C) -> C:
    """A ruling can put a helper down, or take back the offer that brought them in."""
    if not command.helpers:
        return command
    withdrawn = [id_ for id_ in command.offered if table.helping.get(id_) != command.character]
    able = [id_ for id_ in command.helpers if not (hero_with(table, id_).down or id_ in withdrawn)]
    return replace(command, helpers=tuple(able))


def pays_for_slot(command: PoolCommand) -> bool:
    return len(command.traits) + len(command.bonds) >= SLOTS


def admit_pool(table: ChronicleTable, attempt: Attempt, command: C, asker: Asker) -> C:
    """Resolve and check what every roll has in common, and settle whether it will wait for Luck."""
    hero = attempt.hero
    public = visibility_of(command) is Visibility.PUBLIC
    # An item that a ruling takes away takes its dice with it, which leaves nothing to object to.
    items = () if asker.vouched else command.items
    command = replace(
        command,
        character=hero.id,
        traits=tuple([trait_named(hero, trait) for trait in command.traits]),
        bonds=tuple([bond_named(table, hero, bond) for bond in command.bonds]),
        helpers=_helpers(table, attempt, command, asker) if command.helpers or table.helping else (),
        items=tuple(dict.fromkeys([_declared_item(attempt, item) for item in items])),
        talent=_declared_talent(attempt, command.talent) if command.talent else None,
        window=public and not command.accept and hero.luck > int(pays_for_slot(command)),
    )
    command = replace(command, offered=tuple([id_ for id_ in command.helpers if table.helping.get(id_) == hero.id]))
    if command.modifier and command.modifier.dice > 0:
        require_trust(table, asker, "add dice to a roll")
    if getattr(command, "difficulty", None) is Difficulty.EASY and not getattr(command, "prompt", None):
        require_trust(table, asker, "make a roll easy")
    if not public:
        _require_nothing_spent(table, hero, command)
    if pays_for_slot(command):
        _require_second_slot(table, attempt, command, asker)
    return command


def _require_second_slot(table: ChronicleTable, attempt: Attempt, command: PoolCommand, asker: Asker) -> None:
    named = (*command.traits, *command.bonds)
    if len(named) > SLOTS:
        raise Refusal("too_many_traits", "A roll takes at most two Traits or Bonds.")
    if len(set(named)) < len(named):
        raise Refusal("same_trait_twice", f'"{named[0]}" counts only once.')
    if attempt.hero.luck == 0:
        raise Refusal("out_of_luck", f"A second Trait or Bond costs 1 Luck, and {attempt.hero.name} has none.")
    parts = parts_of(table, attempt, command)
    # A ruling gives the Luck back, so it has nothing to object to.
    if not (last_die_counts(parts) or asker.vouched):
        size = counted(size_of(parts), "die", "dice")
        detail = f"The pool is {size} with or without a second Trait or Bond. Keep the Luck."
        raise Refusal("luck_wasted", detail)


def _require_nothing_spent(table: ChronicleTable, hero: Hero, command: PoolCommand) -> None:
    """A secret roll changes nothing until it is revealed, so the same thing could be spent on any number of them."""
    limited = command.talent is not None and hero.talents[command.talent].talent.limit is not Limit.UNLIMITED
    helped_in_fight = command.helpers and any(map(table.fight_of, (hero.id, *command.helpers)))
    if pays_for_slot(command) or limited or helped_in_fight:
        raise Refusal("not_in_secret", "A secret roll cannot spend Luck, a limited talent or a friend's turn.")


def _declared_item(attempt: Attempt, asked: str) -> str:
    hero = attempt.hero
    id_ = find_id(hero.items, asked, "item", f"on {hero.name}'s sheet")
    held = hero.items[id_]
    if not (held.equipped and isinstance(held.item, Gear) and attempt.fits(held.item, declared=True)):
        why = "adds nothing to this roll" if held.equipped else "is not equipped"
        raise Refusal("item_does_not_fit", f"{held.name} {why}.")
    return id_


def _declared_talent(attempt: Attempt, asked: str) -> str:
    id_ = usable_talent(attempt.hero, asked, TalentKind.ROLLED)
    talent = attempt.hero.talents[id_].talent
    if not attempt.fits(talent, declared=True):
        kind = "" if talent.on in (Scope.ANY, Scope.DECLARED) else f"{talent.on} "
        stat = f" on {talent.stat.title()}" if talent.stat else ""
        raise Refusal("talent_does_not_fit", f"{talent.name} is for {kind}rolls{stat}.")
    return id_


def require_able_to_help(table: ChronicleTable, helper: Hero, friend: Hero, asker: Asker) -> None:
    if helper.id == friend.id:
        raise Refusal("own_helper", f"{friend.name} needs someone else's help.")
    require_ready(table, helper, asker)
    if (fight := table.fight_of(helper.id)) and TurnPart.ROLL in fight.turn_of(helper.id).used:
        raise Refusal("turn_used", f"{helper.name} has already used this round's roll.")


def _helpers(table: ChronicleTable, attempt: Attempt, command: PoolCommand, asker: Asker) -> tuple[str, ...]:
    hero = attempt.hero
    command = with_able_helpers(table, command) if asker.vouched else command
    helpers = [hero_named(table, asked) for asked in command.helpers]
    ids = [helper.id for helper in helpers]
    for helper in helpers:
        if ids.count(helper.id) > 1:
            raise Refusal("same_helper_twice", f"{helper.name} can help only once.")
        if not (
            asker.is_gm or asker.vouched or asker.member == helper.owner or table.helping.get(helper.id) == hero.id
        ):
            raise Forbidden("consent_needed", f"{helper.name} has not offered to help. See `offer_help`.")
        require_able_to_help(table, helper, hero, asker)
    if attempt.kind is RollKind.DEFEND or visibility_of(command) is not Visibility.PUBLIC:
        return tuple(ids)
    for id_, friend in table.helping.items():
        if friend == hero.id and id_ not in ids:
            try:
                require_able_to_help(table, table.heroes[id_], hero, asker)
            except Refusal:
                continue
            ids.append(id_)
    # More could add no die, and a stored command has to fit its own bounds.
    return tuple(ids[: max(len(helpers), MOST_DICE)])
