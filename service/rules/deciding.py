"""Running a ruleset on one command: moving on, admitting and deciding. Live play, previews and rulings share this."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from events.characters import NewEnemies, Prepared
from events.common import Answer, Note, Reveal, Revealed, UpgradeRules
from events.dice import Draw
from events.dice_rolls import RollDice, RollingExpression
from events.messages import Command, Event, Rolling, entropy_of, type_of, visibility_of
from events.reading import nearest
from events.refusals import Forbidden, Malformed, Refusal
from events.words import Role, Visibility
from projections.prose import counted
from projections.table import Table
from service.rules import common, dice_rolls, membership, requests, versions
from service.rules.asking import Asker
from service.rules.characters import coming_on
from service.rules.context import Context
from service.rules.dice import Dice, LookingAhead, Seeds
from service.rules.entropy import admit_entropy
from service.rules.expressions.entering import lay_out
from service.rules.previews import Preview
from service.rules.ruleset import AnyRuleset, Occasion, Rule

COMMON_RULES = {
    rule.command: rule
    for rule in chain(*(topic.RULES for topic in (common, dice_rolls, membership, requests, versions)))
}
MOST_DEFAULTS = 10_000


def rule_for(ruleset: AnyRuleset, command: Command) -> Rule[Any, Any]:
    return ruleset.rule_for.get(type(command)) or COMMON_RULES[type(command)]


def chosen(ruleset: AnyRuleset, table: Table, answer: Command, asker: Asker) -> Command:
    """The command behind the option that an `answer` picks. Any other command is itself."""
    if not isinstance(answer, Answer):
        return answer
    prompts = {prompt.id: prompt for prompt in ruleset.projection.open_prompts(table, asker.viewer)}
    if answer.prompt not in prompts:
        raise Refusal("no_such_prompt", f'The prompt "{answer.prompt}" is not open.', open=list(prompts))
    prompt = prompts[answer.prompt]
    options = {option.id: option for option in prompt.options}
    if answer.option not in options:
        if not asker.is_gm and asker.member not in prompt.members:
            raise Forbidden("not_your_character", f'The prompt "{prompt.id}" is not yours to answer.')
        detail = f'The prompt has no option "{answer.option}". It offers: {", ".join(options)}.'
        raise Malformed("invalid_field", detail, field="option", nearest=nearest(answer.option, options))
    option = options[answer.option]
    fields = answer.input
    if not isinstance(fields, dict):
        if option.input is None and fields is not None:
            raise Malformed("invalid_field", f'The option "{option.id}" takes no input.', field="input")
        fields = {option.input.field: fields} if option.input and fields is not None else {}
    if option.input and option.input.field not in fields:
        raise Malformed("missing_field", f"`input` is required: {option.input.label}", field="input")
    if not fields:
        return option.command
    written = msgspec.to_builtins(option.command, str_keys=True)
    return ruleset.codec.read_command(written | fields | {"type": type_of(option.command)})


class Admitted(NamedTuple):
    """A resolved command, with the state that it was admitted in and the events of moving on that led there."""

    command: Command
    table: Table
    events: tuple[Event, ...]


def admit(ruleset: AnyRuleset, table: Table, command: Command, asker: Asker) -> Admitted:
    # A restore must be able to give any game new seeds.
    if asker.member is not None:
        versions.require_known_rules(ruleset, table)
    command = chosen(ruleset, table, command, asker)
    rule = rule_for(ruleset, command)
    # What a spectator may do about their own seat is for the membership rules to say.
    if asker.role is Role.SPECTATOR and not (asker.vouched or command.permanent):
        raise Forbidden("spectator", "Spectators watch; they do not play.")
    if rule.gm_only:
        asker.require_gm(f"play `{type_of(command)}`")
    if isinstance(command, UpgradeRules):
        command = versions.admit_upgrade(ruleset, table, command)
    if isinstance(command, (RollDice, Note)):
        command = common.with_character(ruleset.projection, table, command, asker)
    if isinstance(command, Rolling) and not asker.vouched:
        command = admit_entropy(table, command)
    table, events = _moved_on(ruleset, table, command, asker.member)
    resolved: Command = rule.admit(table, command, asker)
    if isinstance(command, Rolling) and isinstance(resolved, Rolling) and command.entropy:
        # A rule that builds its resolved command afresh must not lose what the player relies on.
        resolved = replace(resolved, entropy=command.entropy, seed=command.seed)
    if isinstance(resolved, Reveal):
        enemies = coming_on(table, resolved)
        resolved = replace(
            resolved, names=rule_for(ruleset, enemies).admit(table, enemies, asker).names if enemies else ()
        )
    if isinstance(resolved, Rolling) and resolved.dice is not None:
        if not table.settings.entered_dice:
            raise Refusal("entered_dice_off", "This game rolls on the server. The GM can turn on `entered_dice`.")
        # In a ruling the faces stay, whatever has become of the pool.
        if not asker.vouched:
            _count_entered(rule, table, resolved, resolved.dice, asker)
    return Admitted(resolved, table, events)


def _count_entered(rule: Rule[Any, Any], table: Table, resolved: Rolling, dice: tuple[int, ...], asker: Asker) -> None:
    if isinstance(resolved, RollingExpression):
        lay_out(resolved.expression, dice)
        return
    preview = rule.forecast(table, resolved, asker) if rule.forecast else None
    needed = preview.pool.dice if preview and preview.pool else 0
    if len(dice) != needed:
        detail = f"This roll takes {counted(needed, 'die', 'dice')}, not {len(dice)}."
        raise Refusal("wrong_dice_count", detail, needed=needed, field="dice")


def forecast(ruleset: AnyRuleset, admitted: Admitted, asker: Asker) -> Preview:
    rule = rule_for(ruleset, admitted.command)
    preview = rule.forecast(admitted.table, admitted.command, asker) if rule.forecast else None
    return preview or ruleset.preview_type()


def context_for(
    ruleset: AnyRuleset,
    table: Table,
    command: Command,
    member: str | None,
    seeds: Seeds | None,
    *,
    kept: Sequence[Draw] | None = None,
    prefix: str = "",
    discreet: bool = False,
) -> Context[Any]:
    nonce = command.nonce if isinstance(command, Rolling) else None
    secret, entropy = visibility_of(command) is not Visibility.PUBLIC, entropy_of(command)
    dice = Dice(seeds, table.at + 1, nonce, secret=secret, kept=kept, prefix=prefix, member=member, entropy=entropy)
    return Context(ruleset.projection, table, member, dice, discreet=discreet)


def decide(ruleset: AnyRuleset, resolved: Command, context: Context[Any]) -> None:
    """Leave the act's events, dice and new state in `context`."""
    for _ in range(MOST_DEFAULTS):
        if (default := _next_default(ruleset, context.now, resolved)) is None:
            break
        _run(ruleset, default, context)
    else:
        raise RuntimeError(f"{ruleset.id} never finishes moving on before {type_of(resolved)}")
    committed, taken = context.committed, len(context.events)
    try:
        _run(ruleset, resolved, context)
    except Refusal:
        # Moving on has left the command with nothing to do (the enemy it attacks has just fallen). To refuse it
        # would show what moving on holds, for free; so the act stands, as far as it got.
        if not committed or len(context.events) > taken:
            raise


def _run(ruleset: AnyRuleset, command: Command, context: Context[Any]) -> None:
    if isinstance(command, NewEnemies) and command.visibility is not Visibility.PUBLIC:
        context.take([Prepared(command.names)])
        return
    if isinstance(command, Reveal) and (enemies := coming_on(context.now, command)):
        # It is played now, so the reveal quotes nothing that adding them now would not show.
        context.take([Revealed(command.act, context.now.secrets[command.act].member, enemies, ())])
        command = enemies
    if rule := ruleset.rule_for.get(type(command)):
        context.take(rule.decide(context.now, command, context))
        return
    for event in COMMON_RULES[type(command)].decide(context.now, command, context):
        context.take([event])
        if isinstance(event, Occasion):
            context.take(ruleset.react(context.now, event, context))


def _next_default(ruleset: AnyRuleset, table: Table, command: Command) -> Command | None:
    # A secret act must leave no trace, and a permanent one must not depend on play.
    if command.permanent or visibility_of(command) is not Visibility.PUBLIC:
        return None
    return ruleset.moving_on(table, command)


def _moved_on(
    ruleset: AnyRuleset, table: Table, command: Command, member: str | None
) -> tuple[Table, tuple[Event, ...]]:
    """The state that `command` is admitted in: after moving on, as far as that goes without a die or a secret."""
    events: tuple[Event, ...] = ()
    for _ in range(MOST_DEFAULTS):
        if (default := _next_default(ruleset, table, command)) is None:
            break
        context = context_for(ruleset, table, default, member, None, discreet=True)
        try:
            _run(ruleset, default, context)
        except LookingAhead:
            break
        table, events = context.now, (*events, *context.events)
    return table, events
