"""Moves that a table seldom makes, so that thorough games hold every command and event."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from random import Random

from events.common import ChangeSettings, DefineContent, EndSession, Note, Reveal, RotateSeeds
from events.messages import Command
from events.pools import Modifier
from events.valoria.attacks import Attack
from events.valoria.calls import CallRoll, Waive
from events.valoria.characters import AddEnemy, RemoveCharacter
from events.valoria.content import BODY, Gear
from events.valoria.counterspells import CloseWindow
from events.valoria.edits import Adjustment, EditSheet
from events.valoria.effects import Assist, Defend, EndEffect, GrantBonus
from events.valoria.fights import EditFight, EndFight, EndRound, LeaveFight
from events.valoria.hands import MoveCard, Pile, SearchDiscards, StartDay
from events.valoria.items import GiveItem, RemoveItem, SetCharges, UseItem
from events.valoria.rolls import Roll, RollKind
from events.valoria.sheets import Sheet
from events.valoria.social import EditNegotiation, EndNegotiation, Persuade
from events.valoria.spells import Cast, ImbueWeapon
from events.valoria.words import DECK, JOKERS, RANK_OF, SUIT_OF, Condition, Side, Suit
from events.valoria.wounds import Heal, TakeWounds
from events.words import Visibility
from projections.valoria.state import ValoriaTable
from service.rules.ruleset import BOT_GM, Move
from service.rules.valoria.bot.tactics import played
from service.rules.valoria.mechanics import pools

TRIES = 3


def moves(table: ValoriaTable, rng: Random) -> Iterator[Move]:
    sheets = list(table.sheets.values())
    turn = table.combat and table.combat.turn
    sheet = table.sheets[turn.character] if turn and rng.random() < 0.5 else rng.choice(sheets)
    other = rng.choice(sheets)
    # What needs a lucky hand or a brief moment is taken when it comes.
    for one in sheets:
        yield from (played(table, one, command) for command in _searches(table, one))
    if rng.random() < 0.3:
        yield from (played(table, sheet, command) for command in _combos(table, sheet, other))
        yield from (Move(BOT_GM, command) for command in _fleeting(table, rng))
        yield from (Move(BOT_GM, command) for command in _towards_three_of_a_kind(table, sheet))
    choices = [played(table, sheet, command) for command in _of_a_player(table, sheet, other, rng)]
    choices += [Move(BOT_GM, command) for command in (*_of_the_gm(table, sheet, rng), *_of_the_table(table, rng))]
    yield from rng.sample(choices, TRIES)


def _searches(table: ValoriaTable, sheet: Sheet) -> Iterator[Command]:
    for cards in combinations(table.hands[sheet.id], 3) if sheet.discards and table.settings.discard_search else ():
        if len({RANK_OF[card] for card in cards if card not in JOKERS}) == 1:
            yield SearchDiscards(sheet.id, cards, sheet.discards[0])


def _combos(table: ValoriaTable, sheet: Sheet, other: Sheet) -> Iterator[Command]:
    for low, high in pairwise(card for card in table.hands[sheet.id] if card not in JOKERS):
        if RANK_OF[high] == RANK_OF[low] + 1:
            yield Cast(character=sheet.id, card=high, combo=(low,), target=other.id)


def _fleeting(table: ValoriaTable, rng: Random) -> Iterator[Command]:
    if table.windows:
        yield CloseWindow()
    yield from (Waive(id_) for id_ in table.calls)
    for id_ in table.negotiations:
        yield rng.choice([EndNegotiation(id_, "they walk out"), EditNegotiation(negotiation=id_, difficulty=1)])


def _of_a_player(table: ValoriaTable, sheet: Sheet, other: Sheet, rng: Random) -> Iterator[Command]:
    id_ = sheet.id
    for visibility in Visibility:
        yield Roll(character=id_, attribute="mind", skill="Lore", difficulty=rng.randint(1, 4), visibility=visibility)
    yield Roll(character=id_, attribute="Body", modifier=Modifier(-2, "Deep mud"))
    yield Persuade(character=id_, approach="Flattery", skill="Charm")
    yield TakeWounds(id_, rng.randint(1, 4), "a fall")
    yield Attack(character=id_, target=other.id, weapon="unarmed")
    defence = pools.oppose(other, RollKind.DEFEND, BODY, other.defence_skill).pool.dice
    yield Attack(character=id_, target=other.id, opposing_dice=tuple(rng.choices(range(1, 7), k=defence)))
    yield Assist(id_, other.id)
    yield Defend(id_)
    yield EditSheet(character=id_, defence_skill=rng.choice(["Shield", "Reflexes"]))
    if hand := table.hands[id_]:
        card = rng.choice(hand)
        spell = rng.choice(list(SUIT_OF)) if card in JOKERS else None
        yield Cast(character=id_, card=card, spell=spell, target=other.id, quick=True, defensive=True)
        yield Cast(character=id_, card=card, spell=spell, effect="every candle in the room leans towards the door")
        yield ImbueWeapon(character=id_, card=card, spell=spell)
    if sheet.items:
        item = rng.choice(list(sheet.items))
        yield UseItem(character=id_, item=item, target=other.id)
        yield RemoveItem(id_, item, "left behind")


def _of_the_gm(table: ValoriaTable, sheet: Sheet, rng: Random) -> Iterator[Command]:
    id_ = sheet.id
    yield CallRoll(character=id_, attribute="body", skill="Reflexes", extra_skills=("Stealth",), difficulty=3)
    yield GrantBonus(id_, rng.choice([-1, 1, 2]), "The high ground")
    yield Heal(id_, rng.randint(1, 3))
    yield GiveItem(id_, rng.choice(list(table.content.items)))
    yield GiveItem(id_, Gear(name="Smoke pellets", charges=2))
    yield EditSheet(character=id_, wounds=rng.randint(0, 3), away=False, reason="miscounted")
    yield EditSheet(character=id_, adjust=Adjustment(attributes={"body": rng.choice([-1, 1])}, skills={"Lore": 1}))
    yield EditSheet(character=id_, traditions=tuple(rng.sample(list(Suit), rng.choice([0, 1, 2, 2]))))
    yield LeaveFight(id_, "a way out")
    yield MoveCard(character=id_, card=rng.choice(DECK), to=rng.choice(list(Pile)))
    yield StartDay((id_,))
    yield EditFight(initiative={id_: rng.randint(0, 4)}, action_used=False)
    yield rng.choice([EndRound(), EndRound(), EndFight()])
    yield AddEnemy(id="stray", name="Stray hexer", attributes={"body": 1, "mind": 2}, traditions=(Suit.SPADES,))
    if sheet.side is Side.FOES:
        yield RemoveCharacter(character=id_, reason="was never there")
        yield EditSheet(character=id_, dead=sheet.condition is not Condition.DEAD)
    if sheet.items:
        yield SetCharges(id_, rng.choice(list(sheet.items)), rng.randint(0, 2))
    if sheet.effects:
        yield EndEffect(id_, rng.choice(sheet.effects).id)


def _towards_three_of_a_kind(table: ValoriaTable, sheet: Sheet) -> Iterator[Command]:
    ranks = [RANK_OF[card] for card in table.hands[sheet.id] if card not in JOKERS]
    if ranks and sheet.discards and table.settings.discard_search:
        commonest = max(ranks, key=ranks.count)
        wanted = [card for card in SUIT_OF if RANK_OF[card] == commonest and card not in table.hands[sheet.id]]
        yield from (MoveCard(character=sheet.id, card=card, to=Pile.HAND) for card in wanted[1:])


def _of_the_table(table: ValoriaTable, rng: Random) -> Iterator[Command]:
    yield Note("The innkeeper is lying.", rng.choice(list(Visibility)))
    house_rules = {"suit_combos": rng.random() < 0.8, "discard_search": True}
    yield ChangeSettings(house_rules | {"cards_per_day": rng.randint(4, 9)})
    yield ChangeSettings({"single_tradition_suits": rng.choice(["own", "any"])})
    yield DefineContent(
        {"spells": {"2_of_clubs": {"name": "Hot Foot", "effect": "damage", "amount": rng.randint(1, 2)}}}
    )
    if rng.random() < 0.2:
        yield rng.choice([RotateSeeds(), EndSession("Cut short by the last train.")])
    if table.secrets:
        yield Reveal(rng.choice(list(table.secrets)))
