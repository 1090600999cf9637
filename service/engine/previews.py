"""What a command or a ruling would do. Nothing is written, and ordinary play shows no die."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from events.act import Act
from events.codec import each_encoded
from events.erasure import EraseText
from events.messages import Command, Record
from events.rulings import Change, Masking, Objection, Revision, Ruling, changes_in, is_long, ruled_in
from events.words import ADDED, Visibility
from projections.lines import NO_NAMES, Line, Names
from projections.projection import AnyProjection
from projections.prose import counted, listed
from projections.showing.narration import narrate, narrate_own_blind, text_of
from projections.showing.patch import Patch, patch_between
from projections.showing.readings import MOST_READ, Reading, readings_of
from projections.showing.redaction import redact
from projections.showing.rulings import narrate_ruling
from projections.showing.steps import Account
from projections.table import Table
from projections.views import Viewer
from service.engine.accounts import account_of
from service.engine.decisions import Author, Decision, Position, act_of, table_after
from service.engine.entropy import require_fresh_entropy
from service.engine.erasure.draft import Draft
from service.engine.erasure.erasure import Erasure
from service.engine.erasure.staying import going_in_words
from service.engine.proposals import propose_erasure
from service.engine.rulings.planning import plan_ruling
from service.engine.rulings.sizes import let_go
from service.engine.sources import SYSTEM
from service.rules.asking import Asker, UnknownPlayer
from service.rules.deciding import admit, chosen, context_for, decide, forecast
from service.rules.dice import LookingAhead
from service.rules.previews import Preview
from service.runtime.pacing import aside


class Plan(Record, frozen=True, kw_only=True):
    """What a ruling would do. With `broken` acts, this is what it does once it says `cascade`."""

    at: Annotated[int, Meta(description="The head that this plan holds for. Send it as `If-Match`.")]
    undone: Annotated[tuple[int, ...], Meta(description="Acts that the ruling retracts.")]
    amended: Annotated[tuple[int, ...], Meta(description="Acts whose command becomes an amendment's.")]
    restated: Annotated[tuple[int, ...], Meta(description="Acts that stand, with other events.")]
    moot: Annotated[tuple[int, ...], Meta(description="Acts that drop out, having nothing left to do.")]
    restored: Annotated[tuple[int, ...], Meta(description="Acts that come back.")]
    waived: Annotated[tuple[Objection, ...], Meta(description="Acts that stand, though not allowed now.")]
    broken: Annotated[tuple[Objection, ...], Meta(description="Acts that cannot stand, and call for `cascade`.")]
    masking: Masking
    revisions: Annotated[tuple[Revision, ...], Meta(description="Each touched act as it would be, dice included.")]
    patch: Patch
    text: str
    lines: Annotated[tuple[Line, ...], Meta(description="The same text, sentence by sentence.")]
    readings: Annotated[
        tuple[Reading, ...],
        ADDED,
        Meta(description=f"Changed acts in words, before and after: the first {MOST_READ} of each kind of change."),
    ] = ()


async def preview(position: Position, command: Command, author: Author, names: Names = NO_NAMES) -> Preview | Plan:
    ruleset, table = position.history.ruleset, position.table
    projection, asker = ruleset.projection, author.asker(table)
    command = chosen(ruleset, table, command, asker)
    if isinstance(command, Ruling):
        return await _plan(position, command, author, names)
    try:
        admitted = admit(ruleset, table, command, asker)
    except UnknownPlayer as unknown:
        raise unknown.given_names(names) from None
    resolved = admitted.command
    await require_fresh_entropy(position, resolved, author.member)
    context = context_for(ruleset, admitted.table, resolved, author.member, None, discreet=not asker.is_gm)
    context.quoted = await position.history.quoted_by(resolved, table, table.at)
    try:
        decide(ruleset, resolved, context)
        complete = True
    except LookingAhead:
        complete = False
    decision = Decision(resolved, (*admitted.events, *context.events), (), context.now)
    erasing: list[str] = []
    if isinstance(resolved, EraseText):
        (step, _), draft = await propose_erasure(position, resolved, author, Erasure(resolved.act))
        decision = Decision(resolved, step.act.events, (), step.after)
        erasing = [*going_in_words(await _going(position, draft, asker)), *draft.staying]
    act = act_of(table, decision, author, SYSTEM.now())
    after = table_after(ruleset, table, decision, act)
    blind = narrate_own_blind(act, asker.viewer, names)
    act, view = redact(projection, after, act, asker.viewer), projection.show(after, asker.viewer, names)
    foreseen = forecast(ruleset, admitted, asker)
    told, of_nothing = (text_of(narrate(projection, one, view, names)) for one in (act, replace(act, events=())))
    # A preview that stopped at a die before any event would read as "nothing changes", so leave that text out.
    sentences = [text_of(blind) or told, *erasing] if blind or complete or told != of_nothing else []
    if resolved.rotates_seeds:
        # New seeds are made only in play, so a preview has no event to tell of them.
        sentences = [*(one for one in sentences if one != of_nothing), "The dice so far can then be checked."]
    return replace(
        foreseen,
        command=act.command,
        events=act.events,
        patch=patch_between(projection.show(table, asker.viewer, names), view),
        text=" ".join([*sentences, *_chances(foreseen)]) or "What follows depends on dice or on something hidden.",
        complete=complete,
    )


async def _going(position: Position, draft: Draft, asker: Asker) -> list[str]:
    """The words that an erasure takes, as far as the asker may read them. A player is sure to see only their note."""
    if asker.is_gm:
        return draft.going + draft.going_later
    (note,) = await position.history.acts(draft.first - 1, draft.first)
    return [] if note.visibility is Visibility.BLIND else draft.going


def _chances(foreseen: Preview) -> list[str]:
    if foreseen.least is not None:
        return [f"The total will be from {foreseen.least} to {foreseen.greatest}."]
    if foreseen.pool is None:
        return []
    odds = [f"{chance:.0%} {name.replace('_', ' ')}" for name, chance in (foreseen.odds or {}).items() if chance]
    return [counted(foreseen.pool.dice, "die", "dice") + (f": {listed(odds)}." if odds else ".")]


async def _plan(position: Position, ruling: Ruling, author: Author, names: Names) -> Plan:
    ruleset, table = position.history.ruleset, position.table
    asker = author.asker(table)
    decision = await plan_ruling(position, ruling, asker, strictly=False)
    act = act_of(table, decision, author, SYSTEM.now())
    after = table_after(ruleset, table, decision, act)
    account = await account_of(position.history, act)
    show = partial(_shown_plan, ruleset.projection, act, account, table, after, asker.viewer, names)
    plan = await aside(show, long=is_long(act.events))
    let_go([act])
    return plan


def _shown_plan(
    projection: AnyProjection, act: Act, account: Account, table: Table, after: Table, viewer: Viewer, names: Names
) -> Plan:
    act = redact(projection, after, act, viewer)
    ruled = ruled_in(act)
    assert ruled is not None
    old, new = projection.show(table, viewer, names), projection.show(after, viewer, names)
    acts = changes_in(ruled.revisions, act.number)
    lines = narrate_ruling(projection, act, account, table, after, viewer, names)
    return Plan(
        at=table.at,
        undone=acts[Change.UNDONE],
        amended=acts[Change.AMENDED],
        restated=acts[Change.RESTATED],
        moot=acts[Change.MOOT],
        restored=acts[Change.RESTORED],
        waived=ruled.waived,
        broken=ruled.broken,
        masking=ruled.masking,
        revisions=each_encoded(ruled.revisions) if is_long(act.events) else ruled.revisions,
        patch=patch_between(old, new),
        text=text_of(lines),
        lines=tuple(lines),
        readings=tuple(sorted(readings_of(projection, ruled, account, viewer, names), key=lambda one: one.act)),
    )
