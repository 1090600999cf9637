"""The Narrator calls for a Roll, and the call sets that Roll's terms."""

from collections.abc import Iterator

from msgspec.structs import replace

from events.chronicles_rpg.actions import Acting
from events.chronicles_rpg.calls import CallClosed, CallRoll, DeclineCall, RollCalled, Waive, Waived
from events.chronicles_rpg.rolls import Roll
from events.chronicles_rpg.sheets import Sheet
from events.chronicles_rpg.words import TALENTS_IN, USUAL_POTENCY, Category, Talent, Tier
from events.messages import Event
from events.refusals import Refusal
from events.words import Visibility
from projections.chronicles_rpg.mechanics.groups import called_talents, strongest
from projections.chronicles_rpg.state import RpgTable
from service.rules.asking import Asker
from service.rules.calls import call_answered, call_prompt, calls_on, may_overrule, open_call, require_room_for_call
from service.rules.chronicles_rpg.finding import bad_field, controlled, legend_of, require_able, require_standing
from service.rules.chronicles_rpg.mechanics.choosing import fits, group_of, require_fit
from service.rules.chronicles_rpg.mechanics.timing import A
from service.rules.context import Context
from service.rules.ruleset import Rule

MOST_CALLS = 100


def admit_call_roll(table: RpgTable, command: CallRoll, asker: Asker) -> CallRoll:
    sheet = table.named(command.character)
    legend_of(sheet)
    require_able(table, sheet)
    require_room_for_call(table.calls, MOST_CALLS)
    if (command.talent is None) == (command.category is None):
        raise bad_field("talent", "A call names either a `talent` or a `category`.")
    if command.low and command.category is None:
        raise bad_field("low", "Only a category has a weakest Talent.")
    return replace(command, character=sheet.id, threshold=command.threshold or table.settings.default_threshold)


def call_roll(table: RpgTable, command: CallRoll, context: Context[RpgTable]) -> Iterator[Event]:
    require_standing(context, command.character)
    legend_of(table.sheet(command.character))
    yield RollCalled(
        prompt=call_prompt(context.number),
        character=command.character,
        talents=(command.talent,) if command.talent else TALENTS_IN[command.category or Category.BODY],
        low=command.low,
        threshold=command.threshold or table.settings.default_threshold,
        potency=command.potency,
        friction=command.friction,
        extraordinary_required=command.extraordinary_required,
        reason=command.reason,
    )


def admit_decline_call(table: RpgTable, command: DeclineCall, asker: Asker) -> DeclineCall:
    controlled(table, open_call(table.calls, command.prompt).character, asker)
    return command


def decline_call(table: RpgTable, command: DeclineCall, context: Context[RpgTable]) -> Iterator[Event]:
    yield CallClosed(command.prompt, open_call(table.calls, command.prompt).character, answered=False)


def admit_waive(table: RpgTable, command: Waive, asker: Asker) -> Waive:
    open_call(table.calls, command.prompt)
    return command


def waive(table: RpgTable, command: Waive, context: Context[RpgTable]) -> Iterator[Event]:
    yield Waived(command.prompt, open_call(table.calls, command.prompt).character, command.reason)


def with_terms(table: RpgTable, sheet: Sheet, command: Roll, asker: Asker) -> Roll:
    """The difficulty is the Narrator's: in their call, in their own command, or in the game's settings."""
    call = _call_answered(table, sheet, command, asker)
    threshold, potency = (call.threshold, call.potency) if call else (table.settings.default_threshold, USUAL_POTENCY)
    if call:
        require_fit(sheet, command, called_talents(sheet, call), asker)
    if command.threshold not in (None, threshold) or command.potency not in (None, potency):
        asker.require_gm("set how hard a Challenge is")
    potency = potency if command.potency is None else command.potency
    command = replace(command, threshold=command.threshold or threshold, potency=potency)
    if call is None:
        return replace(command, overrules=False)
    # An amendment that names the call spells out its own terms, easier ones too.
    if not (command.prompt and may_overrule(asker, command.overrules)):
        command = replace(hindered_by(command, call), prompt=call.prompt)
    return replace(command, overrules=command != as_called(sheet, command, call))


def _call_answered(table: RpgTable, sheet: Sheet, command: Roll, asker: Asker) -> RollCalled | None:
    if command.against or (command.metagame and not command.prompt and table.rules_version < 2):
        return None
    public = command.visibility is Visibility.PUBLIC
    if not (public or asker.is_gm or asker.vouched) and call_binding(table, sheet, command):
        raise Refusal("not_in_secret", "The Narrator has called for that Roll, so it is made in the open.")
    own = {prompt: call for prompt, call in table.calls.items() if call.character == sheet.id}
    waiting = calls_on(own, sheet.id, command.prompt, public=public)
    # If the Narrator amends the Roll to another Talent, it still answers the call.
    overruling = (asker.amending and not command.metagame) or bool(command.prompt)
    return call_answered(waiting, lambda call: fits(sheet, command, called_talents(sheet, call)), overruling=overruling)


def call_binding(table: RpgTable, sheet: Sheet, command: Acting) -> RollCalled | None:
    """The call that a Default Roll with these dice answers, whichever command makes it."""
    if table.rules_version < 2 or group_of(command) not in sheet.groups:
        return None
    waiting = calls_on(table.calls, sheet.id, None, public=True)
    return call_answered(waiting, lambda call: fits(sheet, command, called_talents(sheet, call)), overruling=False)


def hindered_by(command: A, call: RollCalled | None) -> A:
    if call is None:
        return command
    required = command.extraordinary_required or call.extraordinary_required
    return replace(command, friction=max(command.friction, call.friction), extraordinary_required=required)


def as_called(sheet: Sheet, command: Roll, call: RollCalled) -> Roll:
    """The Roll on the call's terms. A group that does not fit gives way to the strongest that does."""
    talents = called_talents(sheet, call)
    if group_of(command) in sheet.groups and not fits(sheet, command, talents) and (best := strongest(sheet, talents)):
        command = replace(command, talent=Talent(best), group=None, ascendant=None, tier=Tier.ORDINARY)
    return replace(
        command,
        tier=Tier.EXTRAORDINARY if call.extraordinary_required and command.talent else command.tier,
        threshold=call.threshold,
        potency=call.potency,
        friction=call.friction,
        extraordinary_required=call.extraordinary_required,
    )


RULES = (
    Rule(CallRoll, admit_call_roll, call_roll, gm_only=True),
    Rule(DeclineCall, admit_decline_call, decline_call),
    Rule(Waive, admit_waive, waive, gm_only=True),
)
