"""What a member might do now, as buttons. Prompts offer the rest: the usual attack, Defend, counters and End turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from events.valoria.attacks import Attack
from events.valoria.calls import Waive
from events.valoria.characters import AddEnemy, RemoveCharacter
from events.valoria.content import MAGIC, MIND, Gear, Item, Potion, Scroll, Spell, SpellEffect, Wand, Weapon
from events.valoria.counterspells import CloseWindow
from events.valoria.effects import Assist
from events.valoria.fights import EndFight, EndRound, EndTurn, JoinFight, MoveSpaces, StartFight
from events.valoria.hands import SearchDiscards, StartDay
from events.valoria.items import UseItem
from events.valoria.rolls import Roll, RollKind
from events.valoria.sheets import UNARMED, Sheet
from events.valoria.social import EndNegotiation, Persuade
from events.valoria.spells import Cast, ImbueWeapon
from events.valoria.words import JOKERS, RANK_OF, SUIT_OF, Condition, Side, card_name
from projections.labels import fitted, told_apart
from projections.odds import chances
from projections.prose import counted, listed
from projections.valoria.prompts import turn_targets, whose
from projections.valoria.state import ValoriaTable, spell_of
from projections.valoria.wording import attack_label, attribute_name
from projections.views import Input, Viewer
from service.rules.offers import Offer
from service.rules.valoria.mechanics import harm, pools
from service.rules.valoria.mechanics.workings import HARMFUL

APPROACHES = ("Charm", "Intimidate", "Reason")
SEARCH_COST = 3
MOST_ENTRIES = 25


class Scene(NamedTuple):
    """A character, and those within their reach. `friends` begins with the character."""

    table: ValoriaTable
    sheet: Sheet
    friends: list[Sheet]
    opponents: list[Sheet]
    names: dict[str, str]

    def targets(self, effect: SpellEffect) -> Sequence[str | None]:
        if effect in HARMFUL:
            return [one.id for one in self.opponents]
        if effect is SpellEffect.HEAL:
            return [one.id for one in self.friends if not harm.past_healing(one)]
        return [one.id for one in self.friends if one.able] if effect is SpellEffect.WARD else [None]

    def on(self, target: str | None) -> str:
        return f" on {self.names[target]}" if target else ""


def offers(table: ValoriaTable, viewer: Viewer, character: str | None) -> Iterator[Offer]:
    if character is not None:
        found = _led_by_name(table, viewer, table.sheets[character])
    else:
        found = _for_the_game(table, viewer) if viewer.is_gm else iter(())
    return (offer._replace(label=fitted(offer.label)) for offer in found)


def _for_the_game(table: ValoriaTable, viewer: Viewer) -> Iterator[Offer]:
    names = told_apart(table.sheets)
    for spell in table.windows.values():
        label = f"Stop waiting for counterspells to {names[spell.character]}'s {spell.name}"
        yield Offer(label, CloseWindow(spell.roll))
    for call in table.calls.values():
        roll = call.skill or attribute_name(call.attribute)
        yield Offer(
            f"Waive {names[call.character]}'s {roll} roll (act {call.prompt.split('.')[0]})", Waive(call.prompt)
        )
    if combat := table.combat:
        if combat.turn and viewer.member not in table.answerers(table.sheets[combat.turn.character].owner):
            yield Offer(f"End {names[combat.turn.character]}'s turn", EndTurn(combat.turn.character))
        yield Offer("End the round", EndRound())
        yield Offer("End the fight", EndFight())
    elif table.sheets:
        if len({sheet.side for sheet in table.sheets.values() if sheet.able}) > 1:
            yield Offer("Start a fight", StartFight())
        yield Offer("Start a new day", StartDay())
    for sheet in table.sheets.values():
        if table.day and sheet.traditions and sheet.able and not (sheet.hand_size or sheet.discards):
            yield Offer(f"Start the day for {names[sheet.id]}", StartDay((sheet.id,)))
    for id_, name in told_apart(table.negotiations).items():
        yield Offer(f'Drop the negotiation "{name}"', EndNegotiation(id_))
    if not table.combat:
        for entry, name in list(told_apart(table.content.bestiary).items())[:MOST_ENTRIES]:
            yield Offer(f"Add {name}", AddEnemy(bestiary=entry))


def _led_by_name(table: ValoriaTable, viewer: Viewer, sheet: Sheet) -> Iterator[Offer]:
    if sheet.fallen and sheet.side is Side.FOES and viewer.is_gm and not table.combat:
        yield Offer(f"Remove {told_apart(table.sheets)[sheet.id]}", RemoveCharacter(character=sheet.id))
    lead = whose(table, sheet)
    yield from (offer._replace(label=lead + offer.label) for offer in _for_character(table, sheet))


def _for_character(table: ValoriaTable, sheet: Sheet) -> Iterator[Offer]:
    fighting, turn = table.fighting(sheet.id), table.turn_of(sheet.id)
    if not sheet.able or table.window_of(sheet.id) or (fighting and not turn):
        return
    scene = _scene(table, sheet)
    if table.combat and not fighting:
        yield Offer("Join the fight", JoinFight(character=sheet.id))
    if not (turn and turn.action_used):
        yield from _attacks(scene)
    if not (turn and (turn.action_used or turn.attack_begun)):
        yield from _casts(scene, quick=False)
        yield from _items(scene)
        yield from _other_actions(scene)
    elif not turn.minor_action_used:
        # Quick Cast costs a die, so it waits until the action is gone.
        yield from _casts(scene, quick=True)
    if table.settings.discard_search and not (turn and turn.minor_action_used):
        yield from _searches(scene)
    if turn and (left := sheet.movement - turn.moved) > 0:
        yield Offer(
            f"Move up to {counted(left, 'space')}", MoveSpaces(sheet.id, 1), Input("spaces", "Spaces", "number")
        )


def _scene(table: ValoriaTable, sheet: Sheet) -> Scene:
    fighters = set(table.combat.characters if table.combat else ())
    near = [
        one
        for one in table.sheets.values()
        if (one.id in fighters) == (sheet.id in fighters)
        and one is not sheet
        and not (one.away or one.condition is Condition.DEAD)
    ]
    friends = [sheet, *(one for one in near if one.side is sheet.side)]
    opponents = [one for one in near if one.side is not sheet.side and one.able]
    return Scene(table, sheet, friends, opponents, told_apart(table.sheets))


def _kinds(sheet: Sheet) -> Iterator[tuple[str, Item, str]]:
    """The id, the item and a name for one of each kind of thing that has a use left."""
    first = {held.item: held.id for held in reversed(sheet.items.values()) if held.charges != 0}
    items = {id_: item for item, id_ in reversed(first.items())}
    return ((id_, items[id_], name) for id_, name in told_apart(items).items())


def _attacks(scene: Scene) -> Iterator[Offer]:
    sheet, usual = scene.sheet, scene.sheet.deadliest
    weapons = {id_: name for id_, item, name in _kinds(sheet) if isinstance(item, Weapon)} | {UNARMED: None}
    prompted = {one.id for one in turn_targets(scene.table, sheet)}
    for target in scene.opponents:
        for id_, name in weapons.items():
            if id_ != usual or target.id not in prompted:
                attack = Attack(character=sheet.id, target=target.id, weapon=None if id_ == usual else id_)
                yield Offer(attack_label(scene.names[target.id], name), attack)


def _casts(scene: Scene, *, quick: bool) -> Iterator[Offer]:
    in_fight = scene.table.fighting(scene.sheet.id)
    for name, spell, cast in _spells(scene):
        targets = scene.targets(spell.effect)
        for target in targets:
            verb = "Quick Cast" if quick else "Cast"
            yield Offer(f"{verb} {name}{scene.on(target)}", replace(cast, target=target, quick=quick))
        if in_fight and targets and not (quick or cast.combo):
            # One target for each spell keeps the list short.
            guarded = replace(cast, target=targets[0], defensive=True)
            yield Offer(f"Cast {name}{scene.on(targets[0])} defensively", guarded)
            if spell.effect in HARMFUL:
                yield Offer(
                    f"Lay {name} on a weapon", ImbueWeapon(character=cast.character, card=cast.card, spell=cast.spell)
                )


def _spells(scene: Scene) -> Iterator[tuple[str, Spell, Cast]]:
    table, id_ = scene.table, scene.sheet.id
    hand = table.hands[id_]
    cards = [card for card in SUIT_OF if card in hand]
    spells = {card: spell_of(table.content, card) for card in cards}
    for card, name in told_apart(spells).items():
        yield name, spells[card], Cast(character=id_, card=card)
    if joker := next((card for card in hand if card in JOKERS), None):
        for card in _best_for_a_joker(scene):
            spell = spell_of(table.content, card)
            yield f"a Joker as {spell.name}", spell, Cast(character=id_, card=joker, spell=card)
    if table.settings.suit_combos:
        for _, places in groupby(enumerate(cards), lambda pair: (SUIT_OF[pair[1]], RANK_OF[pair[1]] - pair[0])):
            first, *rest = [card for _, card in places]
            if rest:
                name = f"the run from the {card_name(first)} to the {card_name(rest[-1])}"
                yield name, spells[first], Cast(character=id_, card=first, combo=tuple(rest))


def _best_for_a_joker(scene: Scene) -> Iterator[str]:
    """Of 52 spells, the one of each suit that does the most on average in this caster's hands."""
    odds = [float(chance) for chance in chances(pools.gather(scene.sheet, RollKind.CAST, MIND, [MAGIC]).pool.dice)]
    spells = {card: spell_of(scene.table.content, card) for card in SUIT_OF}
    for _, cards in groupby(SUIT_OF, SUIT_OF.get):
        yield max(cards, key=lambda card: spells[card].amount * sum(odds[spells[card].difficulty :]))


def _items(scene: Scene) -> Iterator[Offer]:
    for id_, item, name in _kinds(scene.sheet):
        use = UseItem(character=scene.sheet.id, item=id_)
        if isinstance(item, Scroll | Wand):
            targets = scene.targets(spell_of(scene.table.content, item.spell).effect)
        elif isinstance(item, Potion) and item.heals:
            targets = scene.targets(SpellEffect.HEAL)
        else:
            targets = []
            if isinstance(item, Potion | Gear):
                yield Offer(f"Use {name}", replace(use, effect=item.name), Input("effect", "What does it do?"))
        yield from (Offer(f"Use {name}{scene.on(target)}", replace(use, target=target)) for target in targets)


def _other_actions(scene: Scene) -> Iterator[Offer]:
    table, sheet = scene.table, scene.sheet
    for friend in scene.friends[1:]:
        if friend.able and (table.fighting(sheet.id) or sheet.side is not Side.FOES):
            yield Offer(f"Assist {scene.names[friend.id]}", Assist(sheet.id, friend.id))
    if sheet.side is not Side.FOES:
        for id_, name in told_apart(table.negotiations).items():
            for approach in APPROACHES:
                yield Offer(f'{approach} in "{name}"', Persuade(character=sheet.id, approach=approach, negotiation=id_))
    # A call's own prompt offers the roll that is wanted.
    if table.fighting(sheet.id) or any(call.character == sheet.id for call in table.calls.values()):
        return
    for attribute in sheet.attributes:
        for skill in (None, *(sheet.skills if sheet.kind == "character" else ())):
            pool = attribute_name(attribute) + (f" + {skill}" if skill else "")
            yield Offer(f"Roll {pool}", Roll(character=sheet.id, attribute=attribute, skill=skill))


def _searches(scene: Scene) -> Iterator[Offer]:
    hand = scene.table.hands[scene.sheet.id]
    jokers = [card for card in hand if card in JOKERS][:1]
    for rank in sorted({RANK_OF[card] for card in hand if card in RANK_OF}):
        cards = (*(card for card in hand if RANK_OF.get(card) == rank), *jokers)[:SEARCH_COST]
        for fetch in scene.sheet.discards if len(cards) == SEARCH_COST else ():
            label = f"Trade {listed(map(card_name, cards))} for {card_name(fetch)}"
            yield Offer(label, SearchDiscards(scene.sheet.id, cards, fetch))
