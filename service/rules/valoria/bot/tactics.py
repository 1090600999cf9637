"""How the bot fights. Each character goes by their own hand, and no one else's."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from events.messages import Command
from events.valoria.attacks import Attack
from events.valoria.calls import Waive
from events.valoria.content import MAGIC, MELEE, Potion, Scroll, SpellEffect, Wand
from events.valoria.counterspells import Counterspell, PassCounter
from events.valoria.edits import EditSheet
from events.valoria.effects import Assist, Defend
from events.valoria.fights import EndFight, EndTurn, JoinFight, MoveSpaces, Turn
from events.valoria.items import UseItem
from events.valoria.rolls import Roll
from events.valoria.sheets import Sheet
from events.valoria.spells import Cast, ImbueWeapon
from events.valoria.words import JOKERS, Condition, Side
from projections.valoria.prompts import counters
from projections.valoria.state import Combat, ValoriaTable, spell_of
from service.rules.ruleset import BOT_GM, Move
from service.rules.valoria.mechanics.pools import skill_dice

LAST_ROUND = 4
JOKER_SPELLS = {SpellEffect.DAMAGE: "king_of_clubs", SpellEffect.HEAL: "10_of_hearts"}


def played(table: ValoriaTable, sheet: Sheet, command: Command) -> Move:
    return Move(table.answerers(sheet.owner)[0], command)


def answers(table: ValoriaTable, rng: Random) -> Iterator[Move]:
    for spell in table.windows.values():
        sheet = table.sheets[rng.choice(spell.waiting)]
        cards = [card for card in table.hands[sheet.id] if counters(card, spell)]
        rival = sheet.side is not table.sheets[spell.character].side
        if cards and rng.random() < (0.6 if rival else 0.03):
            yield played(table, sheet, Counterspell(character=sheet.id, card=cards[0], roll=spell.roll))
        yield played(table, sheet, PassCounter(sheet.id, spell.roll))
    for call in table.calls.values():
        sheet = table.sheets[call.character]
        yield played(table, sheet, Roll(character=sheet.id, attribute=call.attribute, prompt=call.prompt))
        yield Move(BOT_GM, Waive(call.prompt))


def fight(table: ValoriaTable, combat: Combat, rng: Random) -> Iterator[Move]:
    able = [sheet for sheet in table.sheets.values() if sheet.able]
    for sheet in able:
        if not table.fighting(sheet.id):
            yield played(table, sheet, JoinFight(character=sheet.id))
    if combat.turn is None or not {Side.PARTY, Side.FOES} <= {sheet.side for sheet in able}:
        yield Move(BOT_GM, EndFight())
        return
    sheet = table.sheets[combat.turn.character]
    if sheet.side is Side.FOES and combat.round > LAST_ROUND:
        yield Move(BOT_GM, EditSheet(character=sheet.id, away=True, reason="has had enough, and runs"))
    rivals = [other for other in able if other.side is not sheet.side]
    # The party finishes off the most hurt; its foes spread their attention.
    target = max(rivals, key=lambda one: one.wounds) if sheet.side is Side.PARTY else rng.choice(rivals)
    if combat.round == 1 and combat.turn == Turn(sheet.id) and skill_dice(sheet, MELEE):
        yield played(table, sheet, MoveSpaces(sheet.id, rng.randint(1, 5)))
    if not combat.turn.action_used:
        yield from _action(table, sheet, target, rng)
    elif rng.random() < 0.3:
        for cast in _casts(table, sheet, SpellEffect.WARD, sheet) + _casts(table, sheet, SpellEffect.HEX, target):
            yield played(table, sheet, replace(cast, quick=True))
    yield played(table, sheet, EndTurn(sheet.id))


def _action(table: ValoriaTable, sheet: Sheet, target: Sheet, rng: Random) -> Iterator[Move]:
    yield from first_aid(table, sheet, 3)
    blasts, hurt = _casts(table, sheet, SpellEffect.DAMAGE, target), sheet.condition is Condition.CRITICAL
    commands: list[Command] = []
    if skill_dice(sheet, MAGIC) > skill_dice(sheet, MELEE):
        commands += [replace(cast, defensive=sheet.wounds > 1 and not hurt) for cast in blasts]
        commands += [
            UseItem(character=sheet.id, item=id_, target=target.id) for id_ in _items(table, sheet, SpellEffect.DAMAGE)
        ]
        commands += _casts(table, sheet, SpellEffect.HEX, target)
        allies = [one for one in table.sheets.values() if one.side is sheet.side and one.able and one is not sheet]
        if allies and rng.random() < 0.7:
            ally = rng.choice(allies)
            commands += [*_casts(table, sheet, SpellEffect.WARD, ally), Assist(sheet.id, ally.id)]
    elif blasts and rng.random() < 0.6:
        commands.append(ImbueWeapon(character=sheet.id, card=blasts[0].card, spell=blasts[0].spell))
    if hurt and rng.random() < 0.5:
        commands.append(Defend(sheet.id))
    commands.append(Attack(character=sheet.id, target=target.id))
    yield from (played(table, sheet, command) for command in commands)


def first_aid(table: ValoriaTable, sheet: Sheet, at_wounds: int) -> Iterator[Move]:
    allies = [one for one in table.sheets.values() if one.side is sheet.side and one.condition is not Condition.DEAD]
    patient = max(allies, key=lambda one: one.wounds, default=sheet)
    if patient.wounds >= at_wounds:
        yield from (played(table, sheet, cast) for cast in _casts(table, sheet, SpellEffect.HEAL, patient))
        for id_ in _items(table, sheet, SpellEffect.HEAL):
            yield played(table, sheet, UseItem(character=sheet.id, item=id_, target=patient.id))


def _casts(table: ValoriaTable, sheet: Sheet, effect: SpellEffect, target: Sheet) -> list[Cast]:
    """The ways to get this effect from the hand, strongest first."""
    casts = []
    for card in reversed(table.hands[sheet.id]):
        spell = JOKER_SPELLS.get(effect) if card in JOKERS else None
        if spell_of(table.content, spell or card).effect is effect:
            casts.append(Cast(character=sheet.id, card=card, spell=spell, target=target.id))
    return casts


def _items(table: ValoriaTable, sheet: Sheet, effect: SpellEffect) -> Iterator[str]:
    for id_, held in sheet.items.items():
        casts = isinstance(held.item, Scroll | Wand) and spell_of(table.content, held.item.spell).effect is effect
        if held.charges and (casts or (isinstance(held.item, Potion) and effect is SpellEffect.HEAL)):
            yield id_
