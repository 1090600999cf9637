"""Chronicles of Valoria, as the referee sees it."""

from dataclasses import replace
from typing import Any, get_args

from events.valoria.characters import AddEnemy, CreateCharacter, EditSheet, RemoveCharacter
from events.valoria.content import ValoriaContent
from events.valoria.effects import Assist, Defend, EndEffect, GrantBonus
from events.valoria.every import ValoriaEvent
from events.valoria.fights import (
    Attack,
    EditFight,
    EndFight,
    EndRound,
    EndTurn,
    JoinFight,
    LeaveFight,
    MoveSpaces,
    StartFight,
)
from events.valoria.hands import MoveCard, SearchDiscards, StartDay
from events.valoria.items import GiveItem, RemoveItem, SetCharges, UseItem
from events.valoria.rolls import CallRoll, Roll, Waive
from events.valoria.social import EditNegotiation, EndNegotiation, Persuade, StartNegotiation
from events.valoria.spells import Cast, CloseWindow, Counterspell, ImbueWeapon, PassCounter
from events.valoria.wounds import Heal, TakeWounds
from projections.valoria.projection import PROJECTION
from projections.valoria.state import ValoriaTable
from service.rules.common import as_given
from service.rules.ruleset import Rule, Ruleset, starter_content
from service.rules.valoria import (
    attacks,
    characters,
    counterspells,
    edits,
    effects,
    fights,
    hands,
    items,
    rolls,
    social,
    spells,
    wounds,
)
from service.rules.valoria.bot.campaign import moves
from service.rules.valoria.mechanics import inventory
from service.rules.valoria.mechanics.pools import ValoriaPreview
from service.rules.valoria.moving_on import moving_on, react, with_aftermath

RULES: tuple[Rule[ValoriaTable, Any], ...] = (
    Rule(CreateCharacter, characters.admit_create_character, characters.create_character),
    Rule(AddEnemy, characters.admit_add_enemy, characters.add_enemy, gm_only=True),
    Rule(EditSheet, edits.admit_edit_sheet, edits.edit_sheet),
    Rule(RemoveCharacter, characters.admit_remove_character, characters.remove_character, gm_only=True),
    Rule(Roll, rolls.admit_roll, rolls.roll, rolls.forecast_roll),
    Rule(CallRoll, rolls.admit_call_roll, rolls.call_roll, gm_only=True),
    Rule(Waive, as_given, rolls.waive, gm_only=True),
    Rule(GrantBonus, effects.admit_grant_bonus, effects.grant_bonus, gm_only=True),
    Rule(EndEffect, effects.admit_end_effect, effects.end_effect, gm_only=True),
    Rule(TakeWounds, wounds.admit_take_wounds, wounds.take_wounds),
    Rule(Heal, wounds.admit_heal, wounds.heal, gm_only=True),
    Rule(GiveItem, inventory.admit_give_item, inventory.give_item, gm_only=True),
    Rule(RemoveItem, inventory.admit_remove_item, inventory.remove_item),
    Rule(SetCharges, inventory.admit_set_charges, inventory.set_charges, gm_only=True),
    Rule(UseItem, items.admit_use_item, items.use_item, items.forecast_use_item),
    Rule(StartFight, fights.admit_start_fight, fights.start_fight, gm_only=True),
    Rule(JoinFight, fights.admit_join_fight, fights.join_fight, fights.forecast_join_fight),
    Rule(LeaveFight, fights.admit_leave_fight, fights.leave_fight, gm_only=True),
    Rule(MoveSpaces, fights.admit_move, fights.move),
    Rule(Attack, attacks.admit_attack, attacks.attack, attacks.forecast_attack),
    Rule(Defend, effects.admit_defend, effects.defend),
    Rule(Assist, effects.admit_assist, effects.assist),
    Rule(EndTurn, fights.admit_end_turn, fights.end_turn),
    Rule(EndRound, fights.admit_in_fight, fights.end_round, gm_only=True),
    Rule(EditFight, fights.admit_edit_fight, fights.edit_fight, gm_only=True),
    Rule(EndFight, fights.admit_in_fight, fights.end_fight, gm_only=True),
    Rule(StartDay, hands.admit_start_day, hands.start_day, gm_only=True),
    Rule(Cast, spells.admit_cast, spells.cast, spells.forecast_cast),
    Rule(ImbueWeapon, spells.admit_imbue_weapon, spells.imbue_weapon),
    Rule(
        Counterspell, counterspells.admit_counterspell, counterspells.counterspell, counterspells.forecast_counterspell
    ),
    Rule(PassCounter, counterspells.admit_pass_counter, counterspells.pass_counter),
    Rule(CloseWindow, counterspells.admit_close_window, counterspells.close_window, gm_only=True),
    Rule(SearchDiscards, hands.admit_search_discards, hands.search_discards),
    Rule(MoveCard, hands.admit_move_card, hands.move_card, gm_only=True),
    Rule(Persuade, social.admit_persuade, social.persuade, social.forecast_persuade),
    Rule(StartNegotiation, social.admit_start_negotiation, social.start_negotiation, gm_only=True),
    Rule(EditNegotiation, social.admit_edit_negotiation, social.edit_negotiation, gm_only=True),
    Rule(EndNegotiation, social.admit_end_negotiation, social.end_negotiation, gm_only=True),
)

RULESET = Ruleset(
    name="Chronicles of Valoria",
    summary="Pools of d6, turn-by-turn fights, and magic played from a secret hand of cards.",
    projection=PROJECTION,
    rules=[replace(rule, decide=with_aftermath(rule.decide)) for rule in RULES],
    events=get_args(ValoriaEvent),
    starter_content=starter_content("service.rules.valoria", ValoriaContent),
    preview_type=ValoriaPreview,
    moving_on=moving_on,
    react=react,
    bot=moves,
    sample_name="The Lantern Road",
)
