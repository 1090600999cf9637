"""To cast, play a card and roll Mind + Magic. The card is gone whatever comes of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from events.messages import Event
from events.pools import Part
from events.refusals import Malformed, Moot, Refusal
from events.valoria.content import MAGIC, MIND
from events.valoria.effects import EffectKind
from events.valoria.fights import Effort
from events.valoria.hands import CardsDiscarded
from events.valoria.rolls import RollKind, RollOutcome
from events.valoria.spells import Cast, ImbueWeapon, SpellCast
from events.valoria.words import JOKERS, RANK_OF, SUIT_OF, in_order
from projections.valoria.state import ValoriaTable, spell_of
from service.rules.asking import Asker
from service.rules.context import Context
from service.rules.previews import Preview
from service.rules.ruleset import Rule
from service.rules.valoria import effects, finding
from service.rules.valoria.mechanics import binding, decks, pools, turns, workings
from service.rules.valoria.mechanics.pools import admit_modifier

PRIMARY = Part("tradition", "Primary tradition", 1)
QUICK = Part("casting", "Quick Cast", -1)
DEFENSIVE = Part("casting", "Defensive Casting", -1)


def admit_cast(table: ValoriaTable, command: Cast, asker: Asker) -> Cast:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_effort(table, sheet, asker, _effort(command))
    admit_modifier(command.modifier, asker)
    if command.combo and not table.settings.suit_combos:
        raise Refusal("house_rule_off", "This game casts one card at a time. The GM can turn on `suit_combos`.")
    card, *combo = decks.admit_cards(table, sheet, (command.card, *command.combo))
    if combo:
        _require_run([card, *combo])
        if command.effect:
            asker.require_gm("declare what a combination does")
    command = replace(command, card=card, combo=tuple(combo), spell=_admit_spell(table, card, command.spell))
    command = replace(
        command,
        character=sheet.id,
        target=workings.admit_target(table, sheet, _spell_cards(command), command.target, command.effect),
        counterers=workings.admit_counterers(table, sheet, command.accept, asker),
    )
    call = binding.admit_call(table, command, MIND, MAGIC, asker)
    needed = table.rules_version >= 2 and not _wasted(table, command)
    return replace(command, prompt=call and call.prompt, needed=needed)


def _wasted(table: ValoriaTable, command: Cast) -> str | None:
    # Defensive Casting buys a stance, whatever becomes of the spell.
    return None if command.defensive else workings.wasted(table, _spell_cards(command), command.target, command.effect)


def forecast_cast(table: ValoriaTable, command: Cast, asker: Asker) -> Preview:
    return pools.forecast_check(_throw(table, command), _difficulty(table, command))


def cast(table: ValoriaTable, command: Cast, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet, played = finding.sheet_of(table, command.character), in_order((command.card, *command.combo))
    finding.sheet_of(table, command.target or sheet.id)
    if command.needed and (why := _wasted(table, command)):
        raise Moot("no_effect", why)
    decks.require_in_hand(table, sheet, played)
    yield from turns.spend(context, sheet.id, _effort(command))
    yield CardsDiscarded(sheet.id, played, "cast")
    joker = command.card in JOKERS
    spell = workings.begin(
        context, sheet.id, "card", _spell_cards(command), command.target, command.effect, joker=joker
    )
    yield SpellCast(spell)
    outcome = yield from pools.check(context, _throw(context.now, command), _difficulty(table, command), command.dice)
    yield from binding.answer(binding.call_of(table, command, MIND, MAGIC))
    if command.defensive:
        yield from effects.take_stance(context, sheet.id, EffectKind.DEFENSIVE_CASTING, DEFENSIVE.name)
    yield from workings.release(context, spell, outcome, command.counterers)


def admit_imbue_weapon(table: ValoriaTable, command: ImbueWeapon, asker: Asker) -> ImbueWeapon:
    sheet = finding.controlled(table, command.character, asker)
    turns.require_effort(table, sheet, asker, "attack_begun")
    if effects.has(sheet, EffectKind.SPELL_WEAPON, sheet.id):
        raise Refusal("already_imbued", f"{sheet.name}'s weapon already carries a spell.")
    (card,) = decks.admit_cards(table, sheet, [command.card])
    return replace(
        command,
        character=sheet.id,
        card=card,
        spell=_admit_spell(table, card, command.spell),
        counterers=workings.admit_counterers(table, sheet, command.accept, asker),
    )


def imbue_weapon(table: ValoriaTable, command: ImbueWeapon, context: Context[ValoriaTable]) -> Iterator[Event]:
    sheet = finding.sheet_of(table, command.character)
    decks.require_in_hand(table, sheet, [command.card])
    yield from turns.spend(context, sheet.id, "attack_begun")
    yield CardsDiscarded(sheet.id, (command.card,), "spell_weapon")
    spell = workings.begin(
        context, sheet.id, "spell_weapon", [command.spell or command.card], joker=command.card in JOKERS
    )
    yield SpellCast(spell)
    # Nothing is rolled until the attack, so there is nothing to fail yet.
    yield from workings.release(context, spell, RollOutcome.SUCCESS, command.counterers)


def _admit_spell(table: ValoriaTable, card: str, asked: str | None) -> str | None:
    """The card that a Joker stands for."""
    spell = asked and finding.card(table, asked)
    if card not in JOKERS:
        if spell not in (None, card):
            raise Malformed("invalid_field", "Only a Joker can stand for another card's spell.", field="spell")
        return None
    if spell not in SUIT_OF:
        raise Malformed("missing_field", "Name the `spell` that the Joker stands for.", field="spell")
    return spell


def _require_run(cards: Sequence[str]) -> None:
    if any(card in JOKERS for card in cards):
        raise Refusal("not_a_run", "A Joker cannot be part of a combination.")
    ranks = [RANK_OF[card] for card in cards]
    if len({SUIT_OF[card] for card in cards}) > 1 or max(ranks) - min(ranks) != len(ranks) - 1:
        raise Refusal("not_a_run", "A combination is cards of one suit in unbroken order, with the Ace high.")


def _effort(command: Cast) -> Effort:
    return "minor_action" if command.quick else "action"


def _spell_cards(command: Cast) -> tuple[str, ...]:
    return in_order((command.spell or command.card, *command.combo))


def _difficulty(table: ValoriaTable, command: Cast) -> int:
    usual = spell_of(table.content, _spell_cards(command)[-1]).difficulty
    return binding.difficulty(binding.call_of(table, command, MIND, MAGIC), usual)


def _throw(table: ValoriaTable, command: Cast) -> pools.Throw:
    sheet = table.sheets[command.character]
    primary = len(sheet.traditions) > 1 and SUIT_OF[command.spell or command.card] is sheet.traditions[0]
    choices = ((PRIMARY, primary), (QUICK, command.quick), (DEFENSIVE, command.defensive))
    others = [part for part, applies in choices if applies]
    others += binding.parts(binding.call_of(table, command, MIND, MAGIC), sheet, MAGIC)
    return pools.gather(sheet, RollKind.CAST, MIND, [MAGIC], command.modifier, others)


RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(Cast, admit_cast, cast, forecast_cast),
    Rule(ImbueWeapon, admit_imbue_weapon, imbue_weapon),
)
