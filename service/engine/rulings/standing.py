"""Which acts stand, and with which commands, once the rulings among them are read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from events.act import Act
from events.messages import Command
from events.requests import DeclineRequest, RequestRuling
from events.rulings import Amend, Insert, Redo, Rewind, Ruling, Undo
from events.words import MAX_NUMBER


class Orders(NamedTuple):
    """What the rulings that stand say of one act."""

    retracted: bool
    overtaken: bool
    amendment: Command | None


@dataclass
class Standing:
    retracted: set[int] = field(default_factory=set)
    # Played after a rewind that has been taken back, so in a story that no longer happened.
    overtaken: set[int] = field(default_factory=set)
    taken_back: set[int] = field(default_factory=set)
    amendments: dict[int, Command] = field(default_factory=dict)

    def orders_for(self, number: int) -> Orders:
        return Orders(number in self.retracted, number in self.overtaken, self.amendments.get(number))


def standing_of(acts: Sequence[Act], proposed: Ruling | None = None) -> Standing:
    """Read newest first, an act stands unless a later ruling that stands retracts it. `acts` run up to the head."""
    commands = [(act.number, act.command) for act in acts]
    standing = Standing()
    rewound_to = resumed_from = MAX_NUMBER
    for number, command in reversed([*commands, (MAX_NUMBER, proposed)]):
        if command is None or command.permanent:
            continue
        if number > rewound_to:
            standing.retracted.add(number)
        if number in standing.retracted:
            continue
        match command:
            case Undo():
                standing.retracted.update(command.acts)
            case Amend() if command.command is not None:
                standing.amendments.setdefault(command.act, command.command)
            case Rewind():
                rewound_to = min(rewound_to, command.to)
            case Redo():
                standing.retracted.add(command.ruling)
                standing.taken_back.add(command.ruling)
                if command.of_rewind:
                    resumed_from = min(resumed_from, command.ruling)
            case Insert() | RequestRuling() | DeclineRequest():
                pass
            case _ if number > resumed_from:
                standing.overtaken.add(number)
    return standing
