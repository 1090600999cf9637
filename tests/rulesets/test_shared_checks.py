"""Our own rulesets pass the checks that any package gets, and their bots reach the features that they have."""

from events.messages import visibility_of
from events.words import Visibility
from projections.views import ANY_GM
from service.rules.registry import RULESET_IDS
from service.rules.testing import shared_checks
from service.rules.testing.play_checks import facts_of, steps

FULL_GAMES = ("chronicle", "valoria", "chronicles_rpg")


def a_roll_is_played_in_secret(games):
    assert any(step.act.draws and visibility_of(step.act.command) is Visibility.BLIND for _, step in steps(games))


def a_prompt_is_opened(games):
    assert any(list(game.projection.prompts(step.after, ANY_GM)) for game, step in steps(games[:2]))


def events_yield_facts(games):
    assert {type(fact).__name__ for fact in facts_of(games)} >= {"Outcome", "Flow", "FightTally"}


test_full_games = shared_checks(
    *FULL_GAMES, games=6, acts=900, seeds=2, also=[a_roll_is_played_in_secret, a_prompt_is_opened, events_yield_facts]
)
if others := [ruleset for ruleset in RULESET_IDS if ruleset not in FULL_GAMES]:
    test_other_games = shared_checks(*others, games=3, acts=600, seeds=2)
