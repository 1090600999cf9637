"""A related Tag and one Spotlight turn a failing Roll into another try, or a passing one into a Golden Opportunity."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from events.chronicles_rpg.actions import DiceChanged
from events.chronicles_rpg.empowering import DefineOpportunity, Empower, Empowered, OpportunityDefined
from events.chronicles_rpg.words import Result, Stage
from events.messages import Event
from events.pools import Part
from events.refusals import Moot, Refusal
from projections.chronicles_rpg.mechanics.groups import empowering_tags
from projections.chronicles_rpg.mechanics.verdicts import prevails, roller_of
from projections.chronicles_rpg.odds import as_odds, chance_of
from projections.chronicles_rpg.state import RpgTable
from projections.names import plain
from projections.prose import listed
from service.rules.asking import Asker
from service.rules.chronicles_rpg.finding import controlled, legend_of, missing_field
from service.rules.chronicles_rpg.mechanics.choosing import RpgPreview
from service.rules.chronicles_rpg.mechanics.defences import potency_rerolls
from service.rules.chronicles_rpg.mechanics.reacting import require_unturned, side_with_dice, standing
from service.rules.chronicles_rpg.mechanics.window import open_to_change, pending
from service.rules.chronicles_rpg.spotlight import Cost, paid, require_payable
from service.rules.context import Context
from service.rules.previews import Pool, Preview
from service.rules.ruleset import Rule

EMPOWERING = Cost(1, Stage.STORY)


def admit_empower(table: RpgTable, command: Empower, asker: Asker) -> Empower:
    sheet = controlled(table, command.character, asker)
    action = open_to_change(table, command.roll, asker)
    if side_with_dice(action, sheet.id).empowered:
        raise Refusal("already_empowered", f"{sheet.name} has already Empowered this Roll.")
    tags = empowering_tags(sheet)
    if command.tag is None and len(tags) > 1:
        raise missing_field("tag", f"which of {listed(tags.values(), 'or')} relates to the Roll")
    if (word := tags.get(plain(command.tag or next(iter(tags), "")))) is None:
        raise Refusal("no_related_tag", f"{sheet.name} has no such Awakened or Ascendant Tag to Empower with.")
    require_payable(table, legend_of(sheet), EMPOWERING, command.pay)
    return replace(command, character=sheet.id, tag=word, stood=standing(table, prevails(action, sheet.id)))


def empower(table: RpgTable, command: Empower, context: Context[RpgTable]) -> Iterator[Event]:
    action = pending(table, command.roll)
    side = side_with_dice(action, command.character)
    golden = prevails(action, side.character)
    # Version 1 did not record `stood`. If the act has dice it was a reroll, so the Roll was failing then.
    rerolled = command.dice or context.dice.drew("pool")
    require_unturned(command.stood or (Result.FAILURE if rerolled else None), golden)
    yield from paid(table, table.sheets[side.character], EMPOWERING, command.pay, "empower")
    yield Empowered(action.roll, side.character, command.tag or "", golden)
    if not golden:
        faces = context.dice.roll("pool", len(side.faces or ()), entered=command.dice)
        yield DiceChanged(action.roll, side.character, faces, "empower")
        if side is roller_of(action):
            yield from potency_rerolls(context, action.roll)


def forecast_empower(table: RpgTable, command: Empower, asker: Asker) -> Preview | None:
    action = pending(table, command.roll)
    side = side_with_dice(action, command.character)
    if prevails(action, side.character):
        return RpgPreview(pool=Pool(0, ()), odds=as_odds(Fraction(1)))
    dice = len(side.faces or ())
    chance = chance_of(action, side.character, [side.character], side is roller_of(action))
    return RpgPreview(pool=Pool(dice, (Part("reroll", "Every die again", dice),)), odds=as_odds(chance))


def _finder(table: RpgTable, roll: int) -> str:
    if roll not in table.opportunities:
        raise Moot("no_opportunity", f"Act {roll} has no Golden Opportunity to define.")
    return table.opportunities[roll]


def admit_define_opportunity(table: RpgTable, command: DefineOpportunity, asker: Asker) -> DefineOpportunity:
    _finder(table, command.roll)
    return command


def define_opportunity(table: RpgTable, command: DefineOpportunity, context: Context[RpgTable]) -> Iterator[Event]:
    yield OpportunityDefined(command.roll, _finder(table, command.roll), command.text)


RULES = (
    Rule(Empower, admit_empower, empower, forecast_empower),
    Rule(DefineOpportunity, admit_define_opportunity, define_opportunity, gm_only=True),
)
