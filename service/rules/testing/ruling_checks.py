"""The four properties of rulings, on bot-played games with rulings stacked at random."""

from random import Random

import jsonpatch
import pytest

from events.rulings import Redo, Rewind
from service.rules.registry import RULESET_IDS
from tests.support.offline import as_json, bot_game, run
from tests.support.rulings import RULINGS, comparable, decided_from_scratch, make_random_ruling

pytestmark = [pytest.mark.parametrize("ruleset", RULESET_IDS), pytest.mark.parametrize("seed", range(4))]


def rounds(ruleset, seed, count):
    """A game between bouts of play, each of which may end in a ruling."""
    game, rng = bot_game(ruleset, seed, 60), Random(seed)
    for _ in range(count):
        for _ in range(rng.randint(0, 20)):
            game.bot_move(rng)
        if rng.random() < 0.7:
            make_random_ruling(game, rng)
        yield game, rng


def test_state_is_the_standing_commands_decided_from_scratch(ruleset, seed):
    for turn, (game, _) in enumerate(rounds(ruleset, seed, 40)):
        assert list(game.projection.out_of_bounds(game.table)) == []
        if turn % 8 == 7:
            assert comparable(game.table) == comparable(decided_from_scratch(game))


def test_rulings_taken_back_in_any_order_restore_the_state(ruleset, seed):
    for game, rng in rounds(ruleset, 100 + seed, 10):
        before = comparable(game.table)
        made = [make_random_ruling(game, rng).act for _ in range(rng.randint(1, 3))]
        numbers = [act.number for act in made]
        # A redo of one of these rulings has to go first; until it does, that ruling is already taken back.
        nested = any(isinstance(act.command, Redo) for act in made)
        for number in numbers[::-1] if nested else rng.sample(numbers, len(numbers)):
            game.apply(Redo(number, cascade=True))
        assert comparable(game.table) == before


def test_a_rewind_gives_the_state_as_it_was_played(ruleset, seed):
    for game, rng in rounds(ruleset, 200 + seed, 15):
        to = game.head - rng.randint(1, 30)
        game.apply(Rewind(to))
        assert comparable(game.table) == comparable(game.steps[to - 1].after)


def test_the_log_alone_gives_the_live_state_as_does_a_snapshot_and_its_tail(ruleset, seed):
    *_, (game, rng) = rounds(ruleset, 300 + seed, 20)
    for number in [game.head, *rng.sample(range(1, game.head), 5)]:
        assert run(game.history.state(number, number)) == game.steps[number - 1].after
    corrected = run(game.history.state(game.head // 2, game.head))

    game.log.snapshots.clear()

    assert run(game.history.state(game.head, game.head)) == game.table
    assert run(game.history.state(game.head // 2, game.head)) == corrected


def test_undoing_a_note_changes_nothing(ruleset, seed):
    for game, rng in rounds(ruleset, 400 + seed, 4):
        note = game.play("note", text="The inn is called the Wet Hen.")["number"]
        for _ in range(15):
            game.bot_move(rng)
        before = comparable(game.table)

        ruling = game.play("undo", acts=[note])

        assert [revision["act"] for revision in ruling["events"][0]["revisions"]] == [note]
        assert comparable(game.table) == before


def test_a_preview_is_what_playing_the_ruling_does(ruleset, seed):
    for game, rng in rounds(ruleset, 500 + seed, 8):
        position = game.position
        step = make_random_ruling(game, rng)
        played, game.position = game.position, position
        plan = game.preview(**as_json(step.act.command))
        game.position = played

        assert plan["patch"] == game.patch(step)
        assert plan["waived"] == as_json(step.act.events[0].waived)
    assert plan["text"] == game.acts()[-1]["text"]


def test_both_histories_replay_to_the_present_for_every_viewer(ruleset, seed):
    *_, (game, _) = rounds(ruleset, 600 + seed, 10)
    by = ["gm", "ana", "ben", None][seed]
    for history in ("played", "corrected"):
        _, *acts = game.acts(by, history)
        state = game.state(by, at=1, history=history)
        for act in acts:
            state = jsonpatch.apply_patch(state, act["patch"], in_place=True)
            if history == "corrected" and isinstance(game.steps[act["number"] - 1].act.command, RULINGS):
                assert [operation["path"] for operation in act["patch"]] == ["/at"]
        assert state == game.state(by)
