"""Random rulings, and an oracle for what they should leave. The oracle shares no code with the rebase."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from msgspec.structs import replace

from events.act import Act
from events.common import Answer, SeedsCommitted
from events.messages import Command, Event, Rolling
from events.refusals import Refusal
from events.requests import DeclineRequest, RequestRuling
from events.rulings import Amend, Insert, Redo, Rewind, Ruled, Undo
from projections.showing.steps import Step
from projections.table import Table
from service.rules.deciding import context_for, decide
from service.rules.ruleset import BOT_PLAYERS
from service.rules.testing.offline import OfflineGame

RULINGS = (Undo, Amend, Rewind, Redo, Insert)
REQUESTS = (RequestRuling, DeclineRequest)


def command_of(act: Act) -> Command:
    """An offline game holds every act whole, so none lacks its command."""
    assert act.command is not None
    return act.command


def comparable(table: Table) -> Table:
    """A state less what rulings never take back."""
    return replace(table, at=0, members={}, seed=0, sessions_started=0, requests={})


def random_ruling(game: OfflineGame, rng: Random, depth: int = 40) -> Command:
    acts = [step.act for step in game.steps[-depth:] if not command_of(step.act).permanent]
    plays = [act for act in acts if not isinstance(act.command, RULINGS)]
    rulings = [act for act in acts if isinstance(act.command, RULINGS)]
    kind = rng.choice(["undo", "undo", "undo", "amend", "amend", "redo", "redo", "rewind", "insert", "insert"])
    if kind == "redo" and rulings:
        return Redo(rng.choice(rulings).number, cascade=True)
    if kind == "rewind" or not plays:
        return Rewind(max(1, game.head - rng.randint(1, depth // 3)))
    target = rng.choice(plays)
    if kind == "amend":
        # Another command of the same type is as good a correction as any.
        alike = [step.act for step in game.steps if type(step.act.command) is type(target.command)]
        return Amend(target.number, _unrolled(rng.choice(alike)), cascade=True)
    if kind == "insert":
        return Insert(target.number, _unrolled(rng.choice(plays)), cascade=True)
    return Undo((target.number, *(act.number for act in rng.sample(plays, rng.random() < 0.2))), cascade=True)


def _unrolled(act: Act) -> Command:
    command = command_of(act)
    return replace(command, nonce=None, dice=None) if isinstance(command, Rolling) else command


def make_random_ruling(game: OfflineGame, rng: Random, depth: int = 40) -> Step:
    """Some are first asked for by a player. The GM makes those that can be made, and declines the rest."""
    for _ in range(100):
        ruling = random_ruling(game, rng, depth)
        try:
            if rng.random() < 0.8:
                return game.apply(ruling)
            prompt = f"{game.apply(RequestRuling(ruling), rng.choice(BOT_PLAYERS)).act.number}.ruling"
            try:
                return game.apply(Answer(prompt, "approve", {} if isinstance(ruling, Rewind) else {"cascade": True}))
            except Refusal:
                game.apply(Answer(prompt, "decline"))
        except Refusal:
            continue
    raise AssertionError("no ruling could be made")


def standing_commands(acts: Sequence[Act]) -> dict[int, Command | None]:
    """Each act's command, or None if it is retracted, straight from the definition of each ruling."""
    commands = {act.number: command_of(act) for act in acts}
    gone: set[int] = set()
    amended: dict[int, Command | None] = {}
    for number, command in sorted(commands.items(), reverse=True):
        if number in gone:
            continue
        if isinstance(command, Undo):
            gone |= set(command.acts)
        elif isinstance(command, Amend) and command.act not in amended:
            amended[command.act] = command.command
        elif isinstance(command, Rewind):
            gone |= {other for other in range(command.to + 1, number) if not commands[other].permanent}
        elif isinstance(command, Redo):
            gone.add(command.ruling)
            if isinstance(commands[command.ruling], Rewind):
                since = range(command.ruling + 1, number)
                gone |= {n for n in since if not (commands[n].permanent or isinstance(commands[n], RULINGS + REQUESTS))}
    return {number: None if number in gone else amended.get(number, command) for number, command in commands.items()}


def decided_from_scratch(game: OfflineGame) -> Any:
    """The state that deciding the standing commands gives, each with its own number and the dice it ever drew."""
    acts = [entry.act for entry in game.log.rows]
    drawn = {act.number: list(act.draws) for act in acts}
    for act in acts:
        if isinstance(act.command, RULINGS):
            for revision in cast("Ruled", act.events[0]).revisions:
                drawn[revision.act] += revision.draws
    table = game.projection.blank
    decided: dict[int, Act] = {}
    standing = standing_commands(acts)

    def events_of(act: Act, command: Command | None, number: int, prefix: str = "") -> tuple[Event, ...]:
        if command is None:
            return ()
        seeds = game.position.seeds
        context = context_for(game.ruleset, table, command, act.member, seeds, kept=drawn[table.at + 1], prefix=prefix)
        context.number, context.quoted = number, decided.get(getattr(command, "act", 0))
        try:
            decide(game.ruleset, command, context)
        except Refusal:
            return ()
        return tuple(context.events)

    inserts = [(act, command) for act in acts if isinstance(command := standing[act.number], Insert)]
    for act in acts:
        for ruling, insert in inserts:
            if insert.before == act.number:
                for event in events_of(ruling, insert.command, ruling.number, f"inserted.{insert.slot}."):
                    table = game.projection.step(table, event, act.number)
        if not (command_of(act).permanent or isinstance(act.command, RULINGS)):
            command = standing[act.number]
            committed = tuple(event for event in act.events if isinstance(event, SeedsCommitted))
            events = events_of(act, command, act.number) + committed
            act = decided[act.number] = replace(act, command=command, events=events)
        table = game.projection.fold(table, act)
    return table
