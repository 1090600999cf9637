"""What a hero who is standing might do."""

from collections.abc import Iterator, Sequence

from events.chronicle.content import Consumable, Talent
from events.chronicle.fights import JoinFight
from events.chronicle.growth import SpendUpgrade
from events.chronicle.health import Breather, Rest
from events.chronicle.items import EquipItem, UseItem
from events.chronicle.rolls import OfferHelp
from events.chronicle.sheets import Hero
from events.chronicle.talents import UseTalent
from events.chronicle.turns import EndTurn, MoveHero, QuickAct
from events.chronicle.words import Ending, Limit, Stat, TalentKind, TurnPart
from projections.chronicle.state import FRESH_TURN, ChronicleTable, Enemy
from projections.views import Input
from service.rules.chronicle.growth import HP_PER_UPGRADE
from service.rules.chronicle.mechanics.remedies import does_good, is_told
from service.rules.chronicle.offers import rolls
from service.rules.chronicle.offers.targets import allies, called, foes, party
from service.rules.offers import Offer


def hero_offers(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    if table.threats_to(hero.id):
        yield from rolls.defends(table, hero)
        return
    yield from rolls.called_rolls(table, hero)
    if _has_left(table, hero, TurnPart.ROLL):
        yield from rolls.attacks(table, hero)
        yield from rolls.spells(table, hero)
        if all(call.character != hero.id for call in table.calls.values()):
            yield from rolls.plain_rolls(hero)
        yield from _help(table, hero)
    if _has_left(table, hero, TurnPart.QUICK):
        yield from _quick_acts(table, hero)
    if _ended_by(hero, Ending.MOVE) or table.fight_of(hero.id):
        yield Offer("Get up" if "prone" in hero.conditions else "Move", MoveHero(hero.id))
    if table.fight_of(hero.id):
        yield Offer("End the turn", EndTurn(hero.id))
    elif table.fight:
        yield Offer("Join the fight", JoinFight(hero.id))
    else:
        yield from _recoveries(hero)
        yield from _upgrades(table, hero) if hero.upgrades else ()


def _has_left(table: ChronicleTable, hero: Hero, part: TurnPart) -> bool:
    turn = table.fight.turn_of(hero.id) if table.fight else FRESH_TURN
    return not (turn.done or part in turn.used)


def _ended_by(hero: Hero, ending: Ending) -> bool:
    return any(ending in condition.ends for condition in hero.conditions.values())


def _help(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    names, helped = called(table), table.helping.get(hero.id)
    for friend in party(table):
        if friend.id not in (hero.id, helped) and not friend.away and _has_left(table, friend, TurnPart.ROLL):
            yield Offer(f"Help with {names[friend.id]}'s next roll", OfferHelp(hero.id, friend.id))
    if helped:
        yield Offer(f"Stop helping {names[helped]}", OfferHelp(hero.id))


def _quick_acts(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    for id_, known in hero.talents.items():
        if known.talent.kind is TalentKind.QUICK and not known.spent:
            for label, target in _uses(table, hero, id_, known.talent):
                yield Offer(label, UseTalent(hero.id, id_, target))
    for id_, held in hero.items.items():
        if isinstance(held.item, Consumable):
            for label, target in _uses(table, hero, id_, held.item):
                yield Offer(label, UseItem(hero.id, id_, target))
        elif not held.equipped:
            yield Offer(f"Equip {held.name}", EquipItem(hero.id, id_))
    if table.fight_of(hero.id):
        yield Offer("Do something quick", QuickAct(hero.id, "something quick"), Input("text", "What you do"))


def _uses(table: ChronicleTable, hero: Hero, id_: str, remedy: Consumable | Talent) -> Iterator[tuple[str, str]]:
    """A label and a target for each way to use it that does some good."""
    condition = table.content.conditions.get(remedy.condition or "") if isinstance(remedy, Talent) else None
    targets: Sequence[Hero | Enemy]
    if condition and (condition.dice < 0 or condition.hp_per_round or condition.extra_damage):
        targets = foes(table)
    else:
        targets = [hero, *(ally for ally in allies(table) if ally is not hero)]
    if is_told(id_, remedy):
        yield f"Use {remedy.name}", hero.id
    for target in targets:
        if does_good(remedy, target):
            yield f"Use {remedy.name}" + ("" if target is hero else f" on {called(table)[target.id]}"), target.id


def _recoveries(hero: Hero) -> Iterator[Offer]:
    spent = any(held.spent and held.talent.limit is Limit.FIGHT for held in hero.talents.values())
    if hero.hp < hero.max_hp or spent or _ended_by(hero, Ending.RECOVERY) or _ended_by(hero, Ending.HEALING):
        yield Offer("Take a Breather", Breather(hero.id))
        yield Offer("Rest for the night", Rest(hero.id))


def _upgrades(table: ChronicleTable, hero: Hero) -> Iterator[Offer]:
    id_, label = hero.id, "Spend an upgrade on"
    for stat in Stat:
        yield Offer(f"{label} {stat.title()} {hero.stats[stat] + 1}", SpendUpgrade(character=id_, stat=stat))
    yield Offer(f"{label} {HP_PER_UPGRADE} more HP", SpendUpgrade(character=id_, max_hp=True))
    yield Offer(f"{label} a Trait", SpendUpgrade(character=id_, trait="A Trait"), Input("trait", "The Trait"))
    for talent, rules in table.content.talents.items():
        yield Offer(f"{label} {rules.name}", SpendUpgrade(character=id_, talent=talent))
