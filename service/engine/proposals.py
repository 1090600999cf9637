"""From a command to the act that would follow the head. Nothing is written here."""

from typing import NamedTuple

from events.chain import ORIGIN, SALT_BYTES
from events.common import Reveal, RotateSeeds
from events.erasure import EraseText, ScrubsInherited, TextErased
from events.membership import CreateGame, Fork, GameCreated, MemberAdded
from events.messages import Command
from events.refusals import Refusal
from events.rulings import Ruling, is_long
from events.words import Document, Role
from projections.showing.steps import Entry, Step
from service.engine.accounts import accounted
from service.engine.decisions import Author, Decision, Position, act_of, table_after
from service.engine.entropy import require_fresh_entropy
from service.engine.erasure.draft import Draft, ScrubbedLog
from service.engine.erasure.erasure import Erasure, require_right_to_erase, scrubs_in
from service.engine.history import History
from service.engine.rulings.planning import plan_ruling
from service.engine.sealing import seal
from service.engine.seeds import require_time_to_open, rotate
from service.engine.sources import SYSTEM, Sources
from service.rules.common import changed_content, changed_settings
from service.rules.deciding import admit, chosen, context_for, decide
from service.rules.dice import Seeds
from service.runtime.pacing import aside

FIRST_GM = "gm"


class Proposal(NamedTuple):
    step: Step
    new_seeds: Seeds | None

    def position(self, before: Position) -> Position:
        return Position(before.history, self.step.after, self.step.entry.link.hash, self.new_seeds or before.seeds)


def propose_game(
    history: History,
    name: str,
    settings: Document,
    content: Document,
    sources: Sources = SYSTEM,
    rules_version: int | None = None,
) -> Proposal:
    ruleset = history.ruleset
    blank = ruleset.projection.blank
    settings, content = changed_settings(blank.settings, settings), changed_content(ruleset.starter_content, content)
    events = (
        GameCreated(ruleset.id, name, settings, content, rules_version or ruleset.version),
        MemberAdded(FIRST_GM, Role.GM),
    )
    table = blank
    for event in events:
        table = ruleset.projection.step(table, event, 1)
    decision = Decision(CreateGame(ruleset.id, name), events, (), table)
    return _proposal(Position(history, blank, ORIGIN, None), decision, Author(FIRST_GM, "key"), sources)


async def propose(position: Position, command: Command, author: Author, sources: Sources = SYSTEM) -> Proposal:
    ruleset, table = position.history.ruleset, position.table
    asker = author.asker(table)
    command = chosen(ruleset, table, command, asker)
    if isinstance(command, Ruling):
        planned = await plan_ruling(position, command, asker, strictly=True)
        step, seeds = await aside(lambda: _proposal(position, planned, author, sources), long=is_long(planned.events))
        return Proposal(await accounted(position.history, step), seeds)
    if isinstance(command, EraseText):
        raise TypeError("An erasure changes earlier acts too. Use `propose_erasure`.")
    resolved, table, earlier = admit(ruleset, table, command, asker)
    await require_fresh_entropy(position, resolved, author.member)
    if isinstance(resolved, RotateSeeds) and not asker.is_gm:
        await require_time_to_open(position, sources.now())
    context = context_for(ruleset, table, resolved, author.member, position.seeds)
    if isinstance(resolved, Reveal):
        context.quoted = await position.history.quoted_by(resolved, table, table.at)
    try:
        decide(ruleset, resolved, context)
    except Refusal as refusal:
        refusal.too_late = context.committed
        raise
    if isinstance(resolved, Fork) and isinstance(log := position.history.log, ScrubbedLog):
        scrubs = await log.scrubs(table.at)
        context.take([ScrubsInherited(scrubs)] if scrubs else [])
    decision = Decision(resolved, (*earlier, *context.events), tuple(context.dice.draws), context.now)
    return _proposal(position, decision, author, sources)


async def propose_erasure(
    position: Position, command: EraseText, author: Author, erasure: Erasure, sources: Sources = SYSTEM
) -> tuple[Proposal, Draft]:
    """The erasing act, and the changes to the log that must be stored with it."""
    ruleset, asker = position.history.ruleset, author.asker(position.table)
    admit(ruleset, position.table, command, asker)
    await require_right_to_erase(position.history, command, asker)
    draft, table = await erasure.up_to(position)
    erased = TextErased(command.act, command.reason, scrubs_in(list(draft.scrubbed.values())))
    decision = Decision(command, (erased,), (), ruleset.projection.step(table, erased, table.at + 1))
    return _proposal(position._replace(table=table), decision, author, sources), draft


def _proposal(position: Position, decision: Decision, author: Author, sources: Sources) -> Proposal:
    ruleset, before = position.history.ruleset, position.table
    seeds = None
    if decision.command.rotates_seeds:
        seeds, committed = rotate(position.seeds, before.at + 1, sources.random_bytes)
        table = ruleset.projection.step(decision.table, committed, seeds.act)
        decision = decision._replace(events=(*decision.events, committed), table=table)
    act = act_of(before, decision, author, sources.now())
    after = table_after(ruleset, before, decision, act)
    link = seal(ruleset, act, after, position.hash, sources.random_bytes(SALT_BYTES))
    return Proposal(Step(Entry(act, link, author.idempotency_key), act, before, after), seeds)
