"""Each version of a game's rules is still what the releases played by."""

import pytest
from msgspec import structs

from events.common import SeedsCommitted
from events.rulings import ruled_in
from events.words import ADDED
from service.engine.decisions import Author
from service.rules.deciding import admit, context_for, decide
from service.rules.dice import Seeds
from service.rules.testing.offline import run
from tests.support.frozen import FROZEN_GAMES, frozen_game


def as_released(command):
    """Admission may note more about a command than it did, such as what its player agreed to."""
    added = [field.name for field in structs.fields(command) if ADDED in getattr(field.type, "__metadata__", ())]
    return {name: value for name, value in structs.asdict(command).items() if name not in added}


@pytest.mark.parametrize(("release", "ruleset"), FROZEN_GAMES)
def test_every_frozen_act_is_admitted_and_decided_as_it_was(release, ruleset):
    history, steps = frozen_game(ruleset, release)
    plays = [step for step in steps if not (step.act.command.permanent or ruled_in(step.act))]

    for step in plays:
        act, before = step.act, step.before
        admitted = admit(history.ruleset, before, act.command, Author(act.member, "token").asker(before))
        context = context_for(history.ruleset, before, act.command, act.member, Seeds(0, b"", b""), kept=act.draws)
        context.quoted = run(history.quoted_by(act.command, before, before.at))
        decide(history.ruleset, act.command, context)

        assert as_released(admitted.command) == as_released(act.command)
        assert context.events == [event for event in act.events if not isinstance(event, SeedsCommitted)], act.number
    assert len(plays) > 150
