"""What a member can do now. Each offer is put to the rules themselves, so the list cannot drift from them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import blake2s
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.characters import NewEnemies
from events.codec import encode
from events.common import Reveal
from events.messages import AnyCommand, Command, Record, type_of
from events.refusals import Refusal, Unavailable
from events.rulings import Rewind, Ruled, Ruling
from projections.labels import fitted
from projections.lines import NO_NAMES, Names
from projections.names import find_id
from projections.prose import acts_in_words, some
from projections.table import Table
from projections.views import Input, Prompt, View, Viewer, character_name
from service.engine.decisions import Position
from service.engine.rulings.planning import plan_ruling
from service.rules.asking import Asker
from service.rules.deciding import admit, context_for, decide, forecast
from service.rules.dice import LookingAhead
from service.rules.offers import Offer, plain_offers
from service.rules.ruleset import AnyRuleset
from service.runtime.pacing import Pace

MOST_ACTIONS = 500
MOST_TRIED = 5000
# Checking a request's approval means planning its whole ruling, so only this many requests are listed.
MOST_REQUESTS = 5
LONGEST_ID = 64


class Action(Record, frozen=True, kw_only=True):
    """Something that you can do now."""

    id: Annotated[str, Meta(description="Up to 64 characters, and the same whenever this action is listed.")]
    label: str
    character: str | None
    command: Annotated[AnyCommand, Meta(description="Play it as it is, or with `input`'s field filled in.")]
    input: Input | UnsetType = UNSET
    odds: Annotated[dict[str, float], Meta(description="The exact chance of each outcome.")] | UnsetType = UNSET
    prompt: Annotated[str, Meta(description="The open prompt that it answers.")] | UnsetType = UNSET


class ActionList(Record, frozen=True):
    """What you can do now. The options of open prompts come first."""

    at: Annotated[int, Meta(description="The head that this list holds for.")]
    truncated: Annotated[bool, Meta(description="Whether there are more. Ask for one character at a time.")]
    actions: tuple[Action, ...]


async def actions_of(position: Position, viewer: Viewer, character: str | None, names: Names = NO_NAMES) -> ActionList:
    ruleset, table = position.history.ruleset, position.table
    view = ruleset.projection.show(table, viewer, names)
    character = character and find_id(view.sheets, character, "character")
    if not table.plays(viewer.member):
        return ActionList(table.at, False, ())
    asker, pace = Asker(viewer.member, viewer.role), Pace()
    found: dict[str, Action] = {}
    for tried, (actor, offer, prompt) in enumerate(_offers(ruleset, table, view, viewer, character)):
        if len(found) >= MOST_ACTIONS or tried >= MOST_TRIED:
            return ActionList(table.at, True, _told_apart(found.values(), view))
        try:
            if isinstance(offer.command, Ruling):
                offer, odds = await _approval(position, offer, offer.command, asker), None
            else:
                odds = _odds_if_allowed(ruleset, table, offer, asker)
        except Unavailable:
            raise
        except Refusal:
            continue
        action = Action(
            id=_id_of(offer.command),
            label=offer.label,
            character=actor,
            command=offer.command,
            input=offer.input or UNSET,
            odds=odds or UNSET,
            prompt=prompt.id if prompt else UNSET,
        )
        found.setdefault(action.id, action)
        await pace.pause()
    return ActionList(table.at, False, _told_apart(found.values(), view))


def _told_apart(actions: Collection[Action], view: View) -> tuple[Action, ...]:
    """A button is shown without its prompt's text, so like answers to two prompts say whose or which each is."""
    alike: dict[str, list[Action]] = {}
    for action in actions:
        if action.prompt:
            alike.setdefault(action.label, []).append(action)
    labels: dict[str, str] = {}
    for label, group in alike.items():
        if len({one.prompt for one in group}) > 1:
            marks = next(
                marks for marks in _marks(group, view) if len(set(marks)) == len({one.prompt for one in group})
            )
            labels |= {one.id: fitted(f"{label} ({mark})") for one, mark in zip(group, marks, strict=True)}
    return tuple([replace(one, label=labels[one.id]) if one.id in labels else one for one in actions])


def _marks(answers: list[Action], view: View) -> Iterator[list[str]]:
    """Ways to tell their prompts apart, the plainest first. Most prompts' ids begin with the act that opened them."""
    if all(one.character for one in answers):
        yield [character_name(view, str(one.character)) for one in answers]
    acts = [str(one.prompt).partition(".")[0] for one in answers]
    if all(map(str.isdecimal, acts)):
        yield [f"act {act}" for act in acts]
        yield [
            f"{character_name(view, one.character or '')}, act {act}" for one, act in zip(answers, acts, strict=True)
        ]
    yield [str(one.prompt) for one in answers]


def _offers(
    ruleset: AnyRuleset, table: Table, view: Any, viewer: Viewer, character: str | None
) -> Iterator[tuple[str | None, Offer, Prompt | None]]:
    """Everything to try, prompts first. A GM gets the characters with no player, or any one that they name."""
    late = {f"{number}.ruling" for number in list(table.requests)[MOST_REQUESTS:]}
    for prompt in view.prompts:
        asked = viewer.member in prompt.members
        wanted = prompt.character == character and (asked or viewer.is_gm) if character else asked
        if wanted and prompt.id not in late:
            yield from ((prompt.character, Offer(one.label, one.command, one.input), prompt) for one in prompt.options)
    own = [id_ for id_, sheet in view.sheets.items() if viewer.member in table.answerers(sheet.owner)]
    if character is None and viewer.is_gm:
        for number, secret in table.secrets.items():
            if isinstance(secret.prepared, NewEnemies):
                yield None, Offer(f"Bring on {some(secret.prepared.names)}", Reveal(number)), None
    for actor in [character] if character else [None, *own]:
        if actor and not viewer.sees_secrets_of(view.sheets[actor].owner):
            continue
        if ruleset.offers:
            offers = ruleset.offers(table, viewer, actor)
        else:
            offers = plain_offers(ruleset.projection, list(ruleset.rule_for), view.sheets, actor)
        yield from ((actor, offer, None) for offer in offers)


def _odds_if_allowed(ruleset: AnyRuleset, table: Table, offer: Offer, asker: Asker) -> dict[str, float] | None:
    """The offer's odds, or the refusal that playing it would get.

    The trial stops at the first die, since nothing is refused after a draw.
    """
    # It cannot be tried while its input is empty. Only prompts offer that, and only when it can be played.
    if offer.input and getattr(offer.command, offer.input.field, None) in (None, ""):
        return None
    admitted = admit(ruleset, table, offer.command, asker)
    context = context_for(ruleset, admitted.table, admitted.command, asker.member, None, discreet=not asker.is_gm)
    with suppress(LookingAhead):
        decide(ruleset, admitted.command, context)
    return forecast(ruleset, admitted, asker).odds


async def _approval(position: Position, offer: Offer, ruling: Ruling, asker: Asker) -> Offer:
    (ruled,) = (await plan_ruling(position, ruling, asker, strictly=False)).events
    assert isinstance(ruled, Ruled)
    if ruled.broken and not isinstance(ruling, Rewind):
        label = f"{offer.label}, and retract {acts_in_words([one.act for one in ruled.broken])} too"
        return Offer(fitted(label), replace(ruling, cascade=True))
    return offer


def _id_of(command: Command) -> str:
    digest = blake2s(encode(command), digest_size=8).hexdigest()
    return f"{type_of(command).rpartition('.')[2][: LONGEST_ID - len(digest) - 1]}.{digest}"
