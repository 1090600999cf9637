"""A Legend's Chapters buy dice and whatever the Narrator approves; its Familiarity buys benefits."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from events.chronicles_rpg.content import Frame
from events.chronicles_rpg.legends import (
    BenefitLearnt,
    BuyDie,
    DieBought,
    Gain,
    LearnBenefit,
    LegendAltered,
    ResourceSpent,
    SpendChapter,
    SpotlightTraded,
    TradeSpotlight,
)
from events.chronicles_rpg.sheets import Group, Sheet
from events.chronicles_rpg.words import MOST_DICE, Talent
from events.messages import Event
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.resources import chapters_left, familiarity_left
from projections.chronicles_rpg.state import RpgTable
from projections.names import by_id, find_id
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, legend_of, missing_field
from service.rules.chronicles_rpg.spotlight import require_available
from service.rules.context import Context
from service.rules.ruleset import Rule

TRADE = 10


def require_chapter(table: RpgTable, owner: str, advice: str = "") -> None:
    if chapters_left(table, owner) == 0:
        raise Refusal("no_chapters", f"That Legend has no Chapter left to spend.{advice}")


def chapter_spent(owner: str, character: str, cause: str) -> ResourceSpent:
    """Spend a Chapter even if a ruling has left none. The Legend then owes it from the next that it gains."""
    return ResourceSpent(owner, character, "chapter", 1, cause)


def _growing(sheet: Sheet, talent: Talent) -> Group:
    legend_of(sheet)
    if sheet.groups[talent].extraordinary == MOST_DICE:
        raise Moot("talent_full", f"{sheet.name}'s {talent.title()} is full.")
    return sheet.groups[talent]


def admit_buy_die(table: RpgTable, command: BuyDie, asker: Asker) -> BuyDie:
    sheet = controlled(table, command.character, asker)
    _growing(sheet, command.talent)
    require_chapter(table, legend_of(sheet))
    return replace(command, character=sheet.id)


def buy_die(table: RpgTable, command: BuyDie, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    group = _growing(sheet, command.talent)
    full = group.dice == MOST_DICE
    yield chapter_spent(legend_of(sheet), sheet.id, "die")
    yield DieBought(sheet.id, command.talent, group.dice + (not full), group.extraordinary + full)


def admit_spend_chapter(table: RpgTable, command: SpendChapter, asker: Asker) -> SpendChapter:
    sheet, content = table.named(command.character), table.content
    if not (command.change or command.ability or command.deed_option):
        raise missing_field("change", "say what changes, or name an `ability` or a `deed_option`")
    if not command.free:
        require_chapter(table, legend_of(sheet))
    return replace(
        command,
        character=sheet.id,
        ability=command.ability and find_id(content.abilities, command.ability, "Ability"),
        deed_option=command.deed_option and find_id(content.deed_options, command.deed_option, "Deed Option"),
    )


E = TypeVar("E")


def copied(library: Mapping[str, E], id_: str | None, what: str) -> dict[str, E]:
    """A sheet keeps its own copy, since the library can change."""
    return {id_: by_id(library, id_, what)} if id_ else {}


def spend_chapter(table: RpgTable, command: SpendChapter, context: Context[RpgTable]) -> Iterator[Event]:
    sheet = table.sheet(command.character)
    abilities = copied(table.content.abilities, command.ability, "Ability")
    options = copied(table.content.deed_options, command.deed_option, "Deed Option")
    if not command.free:
        yield chapter_spent(legend_of(sheet), sheet.id, "change")
    yield LegendAltered(sheet.id, command.change, abilities, options)


def admit_trade_spotlight(table: RpgTable, command: TradeSpotlight, asker: Asker) -> TradeSpotlight:
    sheet = controlled(table, command.character, asker)
    if command.gain is Gain.CHAPTER:
        require_available(table, legend_of(sheet), TRADE)
    else:
        require_chapter(table, legend_of(sheet))
    return replace(command, character=sheet.id)


def trade_spotlight(table: RpgTable, command: TradeSpotlight, context: Context[RpgTable]) -> Iterator[Event]:
    owner = legend_of(table.sheet(command.character))
    if command.gain is Gain.CHAPTER:
        yield ResourceSpent(owner, command.character, "chapter", -1, "trade")
        yield SpotlightTraded(owner, command.character, -TRADE)
    else:
        yield chapter_spent(owner, command.character, "trade")
        yield SpotlightTraded(owner, command.character, TRADE)


def _familiarity_cost(sheet: Sheet, frame: Frame, command: LearnBenefit) -> int:
    if f"{command.frame}.{command.benefit}" in sheet.benefits:
        raise Moot("benefit_known", f"{sheet.name} already has that benefit.")
    entered = any(id_.partition(".")[0] == command.frame for id_ in sheet.benefits)
    return 1 if entered else 1 + frame.entry_cost


def admit_learn_benefit(table: RpgTable, command: LearnBenefit, asker: Asker) -> LearnBenefit:
    sheet = controlled(table, command.character, asker)
    id_ = find_id(table.content.frames, command.frame, "Frame")
    frame = table.content.frames[id_]
    command = LearnBenefit(sheet.id, id_, find_id(frame.benefits, command.benefit, "benefit", f"in {frame.name}"))
    cost, left = _familiarity_cost(sheet, frame, command), familiarity_left(table, legend_of(sheet))
    if cost > left:
        raise Refusal("not_enough_familiarity", f"That takes {cost} Familiarity, and {sheet.name}'s Legend has {left}.")
    return command


def learn_benefit(table: RpgTable, command: LearnBenefit, context: Context[RpgTable]) -> Iterator[Event]:
    sheet, frame = table.sheet(command.character), by_id(table.content.frames, command.frame, "Frame")
    owner, benefit = legend_of(sheet), by_id(frame.benefits, command.benefit, "benefit")
    cost = _familiarity_cost(sheet, frame, command)
    yield ResourceSpent(owner, sheet.id, "familiarity", cost, "benefit")
    yield BenefitLearnt(sheet.id, f"{command.frame}.{command.benefit}", frame.name, benefit)


RULES = (
    Rule(BuyDie, admit_buy_die, buy_die),
    Rule(SpendChapter, admit_spend_chapter, spend_chapter, gm_only=True),
    Rule(TradeSpotlight, admit_trade_spotlight, trade_spotlight),
    Rule(LearnBenefit, admit_learn_benefit, learn_benefit),
)
