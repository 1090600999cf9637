"""Random rulings, and an oracle for what they should leave. The oracle shares no code with the rebase."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

from msgspec.structs import replace

from events.act import Act
from events.common import SeedsCommitted
from events.messages import Command, Event, Rolling
from events.refusals import Refusal
from events.rulings import Amend, Redo, Rewind, Ruled, Undo
from projections.showing.acts import Step
from projections.table import Table
from service.rules.deciding import context_for, decide
from service.rules.testing.offline import OfflineGame

RULINGS = (Undo, Amend, Rewind, Redo)


def command_of(act: Act) -> Command:
    """An offline game holds every act whole, so none lacks its command."""
    assert act.command is not None
    return act.command


def comparable(table: Table) -> Table:
    """A state less what rulings never take back."""
    return replace(table, at=0, members={}, seed=0, sessions_started=0)


def random_ruling(game: OfflineGame, rng: Random, depth: int = 40) -> Command:
    acts = [step.act for step in game.steps[-depth:] if not command_of(step.act).permanent]
    plays = [act for act in acts if not isinstance(act.command, RULINGS)]
    rulings = [act for act in acts if isinstance(act.command, RULINGS)]
    kind = rng.choice(["undo", "undo", "undo", "amend", "amend", "redo", "redo", "rewind"])
    if kind == "redo" and rulings:
        return Redo(rng.choice(rulings).number, cascade=True)
    if kind == "rewind" or not plays:
        return Rewind(max(1, game.head - rng.randint(1, depth // 3)))
    target = rng.choice(plays)
    if kind == "amend":
        # Another command of the same type is as good a correction as any.
        alike = [command_of(step.act) for step in game.steps if type(step.act.command) is type(target.command)]
        command = rng.choice(alike)
        if isinstance(command, Rolling):
            command = replace(command, nonce=None, dice=None)
        return Amend(target.number, command, cascade=True)
    return Undo((target.number, *(act.number for act in rng.sample(plays, rng.random() < 0.2))), cascade=True)


def make_random_ruling(game: OfflineGame, rng: Random, depth: int = 40) -> Step:
    for _ in range(100):
        try:
            return game.apply(random_ruling(game, rng, depth))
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
                gone |= {n for n in since if not (commands[n].permanent or isinstance(commands[n], RULINGS))}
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
    for act, command in zip(acts, standing_commands(acts).values(), strict=True):
        if not (command_of(act).permanent or isinstance(act.command, RULINGS)):
            events: tuple[Event, ...] = ()
            if command is not None:
                seeds = game.position.seeds
                context = context_for(game.ruleset, table, command, act.member, seeds, kept=drawn[act.number])
                context.quoted = decided.get(getattr(command, "act", 0))
                try:
                    decide(game.ruleset, command, context)
                    events = tuple(context.events)
                except Refusal:
                    pass
            committed = tuple(event for event in act.events if isinstance(event, SeedsCommitted))
            act = decided[act.number] = replace(act, command=command, events=events + committed)
        table = game.projection.fold(table, act)
    return table
