"""What holds for every ruleset, on games that its bot plays."""

import re
from functools import cache
from pathlib import Path

import jsonpatch
import pytest

from events.codec import encode
from events.common import Answer
from events.messages import type_of, visibility_of
from events.refusals import Refusal
from events.words import Visibility
from projections.views import ANY_GM, SPECTATOR
from service.engine.decisions import Author
from service.engine.proposals import propose
from service.rules.deciding import admit
from service.rules.registry import RULESET_IDS, ruleset_named
from tests.support.offline import as_json, bot_game, run

ROOT = Path(__file__).parents[2]
GAMES, ACTS = 6, 900
RULES = {"chronicle": ("C", 47), "valoria": ("V", 37), "chronicles_rpg": ("P", 78)}

pytestmark = pytest.mark.parametrize("ruleset", RULESET_IDS)


@cache
def games(ruleset):
    return [bot_game(ruleset, seed, ACTS) for seed in range(GAMES)]


def steps(ruleset):
    return [(game, step) for game in games(ruleset) for step in game.steps]


def test_the_bot_produces_every_command_and_event(ruleset):
    rules = ruleset_named(ruleset)
    acts = [step.act for _, step in steps(ruleset)]
    seen = {type(act.command) for act in acts} | {type(event) for act in acts for event in act.events}

    events = [kind for kind in rules.events if not kind.only_in_rulings]

    assert [type_of(kind) for kind in (*rules.rule_for, *events) if kind not in seen] == []


def test_every_state_is_within_bounds(ruleset):
    for game, step in steps(ruleset):
        assert list(game.projection.out_of_bounds(step.after)) == [], step.act


def test_a_resolved_command_is_admitted_as_it_is(ruleset):
    for game, step in steps(ruleset)[1:ACTS]:
        asker = Author(step.act.member, "token").asker(step.before)
        assert admit(game.ruleset, step.before, step.act.command, asker).command == step.act.command


def test_every_option_of_every_prompt_can_be_played_by_those_it_asks(ruleset):
    tried = set()
    for game in games(ruleset)[:2]:
        for step in game.steps:
            position = game.position._replace(table=step.after)
            for prompt in game.projection.prompts(step.after, ANY_GM):
                assert prompt.members, prompt
                assert prompt.options, prompt
                for option in prompt.options:
                    if (key := (id(game), prompt.id, option.id)) in tried and step.act.number % 10:
                        continue
                    tried.add(key)
                    given = option.input and {"text": "Some words", "number": 1}[option.input.kind]
                    try:
                        run(propose(position, Answer(prompt.id, option.id, given), Author(prompt.members[0], "token")))
                    except Refusal as refusal:
                        pytest.fail(f"after act {step.act.number}, {prompt.id}/{option.id}: {refusal.detail}")
    assert tried


@pytest.mark.parametrize("by", ["gm", "ana", None])
def test_patches_keep_a_client_in_step_and_every_act_has_words(ruleset, by):
    game = games(ruleset)[0]
    first, *acts = game.acts(by)
    state = game.state(by, at=first["number"])
    for act in acts:
        state = jsonpatch.apply_patch(state, act["patch"], in_place=True)
        assert act["text"].strip()
        assert not re.search(r"\bNone\b", act["text"]), act["text"]
    assert state == game.state(by)


def test_a_state_survives_being_a_snapshot(ruleset):
    for game, step in steps(ruleset)[::50]:
        assert game.ruleset.codec.read(encode(step.after), type(step.after)) == step.after


def test_a_view_fits_its_type(ruleset):
    for game, step in steps(ruleset)[::50]:
        for viewer in (ANY_GM, SPECTATOR):
            view = game.projection.show(step.after, viewer)
            assert as_json(game.ruleset.codec.read(encode(view), game.projection.view_type)) == as_json(view)


def test_the_open_part_of_an_act_reads_back_and_holds_its_open_dice(ruleset):
    for game, step in steps(ruleset):
        public = game.ruleset.codec.read_act(step.entry.link.open)
        assert public.draws == tuple(draw for draw in step.act.draws if not draw.secret)


def test_a_roll_can_be_played_in_secret(ruleset):
    assert any(step.act.draws and visibility_of(step.act.command) is Visibility.BLIND for _, step in steps(ruleset))


def test_events_yield_facts(ruleset):
    kinds = set()
    for game, step in steps(ruleset):
        table = step.before
        for event in step.act.events:
            if type(event) in game.ruleset.events:
                kinds |= {type(fact).__name__ for fact in game.projection.facts(table, event)}
            table = game.projection.step(table, event, step.act.number)
    assert kinds >= {"Outcome", "Flow", "FightTally"}


def test_every_rule_has_a_test_and_every_rule_and_command_is_documented(ruleset):
    letter, count = RULES[ruleset]
    ids = {f"{letter}{number}" for number in range(1, count + 1)}
    tests = "".join(path.read_text() for path in (ROOT / "tests/rulesets" / ruleset).glob("test_*.py"))
    page = (ROOT / "docs/rules" / f"{ruleset.replace('_', '-')}.md").read_text()

    assert ids - set(re.findall(rf"{letter}\d+", " ".join(re.findall(r"@rule\((.*)\)", tests)))) == set()
    assert ids - set(re.findall(rf"\b{letter}\d+\b", page)) == set()
    commands = [type_of(kind).partition(".")[2] for kind in ruleset_named(ruleset).rule_for]
    assert [name for name in commands if not re.search(rf"\b{name}\b", page)] == []
