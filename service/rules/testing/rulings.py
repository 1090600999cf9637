"""Random rulings, and an oracle for what they should leave. The oracle shares no code with the rebase."""

from msgspec.structs import replace

from events.common import SeedsCommitted
from events.refusals import Refusal
from events.rulings import Amend, Redo, Rewind, Undo
from service.rules.deciding import context_for, decide

RULINGS = (Undo, Amend, Rewind, Redo)


def comparable(table):
    """A state less what rulings never take back."""
    return replace(table, at=0, members={}, seed=0, sessions_started=0)


def random_ruling(game, rng, depth=40):
    acts = [step.act for step in game.steps[-depth:] if not step.act.command.permanent]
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
        alike = [step.act.command for step in game.steps if type(step.act.command) is type(target.command)]
        command = rng.choice(alike)
        if hasattr(command, "nonce"):
            command = replace(command, nonce=None, dice=None)
        return Amend(target.number, command, cascade=True)
    return Undo((target.number, *(act.number for act in rng.sample(plays, rng.random() < 0.2))), cascade=True)


def make_random_ruling(game, rng, depth=40):
    for _ in range(100):
        try:
            return game.apply(random_ruling(game, rng, depth))
        except Refusal:
            continue
    raise AssertionError("no ruling could be made")


def standing_commands(acts):
    """Each act's command, or None if it is retracted, straight from the definition of each ruling."""
    commands = {act.number: act.command for act in acts}
    gone, amended = set(), {}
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


def decided_from_scratch(game):
    """The state that deciding the standing commands gives, each with its own number and the dice it ever drew."""
    acts = [entry.act for entry in game.log.rows]
    drawn = {act.number: list(act.draws) for act in acts}
    for act in acts:
        if isinstance(act.command, RULINGS):
            for revision in act.events[0].revisions:
                drawn[revision.act] += revision.draws
    table, decided = game.projection.blank, {}
    for act, command in zip(acts, standing_commands(acts).values(), strict=True):
        if not (act.command.permanent or isinstance(act.command, RULINGS)):
            events = ()
            if command is not None:
                seeds = game.position.seeds
                context = context_for(game.ruleset, table, command, act.member, seeds, kept=drawn[act.number])
                context.quoted = decided.get(getattr(command, "act", None))
                try:
                    decide(game.ruleset, command, context)
                    events = tuple(context.events)
                except Refusal:
                    pass
            seeds = tuple(event for event in act.events if isinstance(event, SeedsCommitted))
            act = decided[act.number] = replace(act, command=command, events=events + seeds)
        table = game.projection.fold(table, act)
    return table
