"""Sentences for Requirements and Narrative Integrations."""

from collections.abc import Iterator
from typing import assert_never

from events.chronicles_rpg.challenges import ChallengeEvent, IntegrationResolved, RequirementChecked
from projections.chronicles_rpg.views import RpgView
from projections.chronicles_rpg.wording import group_name, name_in, verdict
from projections.lines import Sentence
from projections.prose import because, counted


def narrate(view: RpgView, event: ChallengeEvent) -> Iterator[Sentence]:
    match event:
        case RequirementChecked():
            dice = f"{counted(event.dice, 'die', 'dice')} of {group_name(view, event.character, event.group)}"
            verb, outcome = ("meets", "Success") if event.passed else ("falls short of", "Failure")
            told = f"With {dice}, {name_in(view, event.character)} {verb} a Requirement of {event.needed}."
            yield verdict(told, outcome, event.passed)
        case IntegrationResolved():
            if event.happens:
                yield because(f"{event.name} touches {name_in(view, event.character)}", event.outcome)
            else:
                yield f"{event.name} passes {name_in(view, event.character)} by."
        case _:
            assert_never(event)
