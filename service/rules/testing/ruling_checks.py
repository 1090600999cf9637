"""The properties of rulings, on bot-played games with rulings stacked at random."""

from collections.abc import Iterator
from itertools import cycle, pairwise, product
from random import Random

from events.rulings import Redo, Rewind
from service.rules.ruleset import AnyRuleset
from service.rules.testing.exports import require_verified
from service.rules.testing.extras import patched
from service.rules.testing.offline import OfflineGame, as_json, bot_game, run
from service.rules.testing.plan_checks import require_true_to_the_logs
from service.rules.testing.rulings import RULINGS, comparable, decided_from_scratch, make_random_ruling


def rounds(ruleset: AnyRuleset, seed: int, count: int) -> Iterator[tuple[OfflineGame, Random]]:
    """A game between bouts of play, each of which may end in a ruling."""
    game, rng = bot_game(ruleset, seed, 60), Random(seed)
    for _ in range(count):
        for _ in range(rng.randint(0, 20)):
            game.bot_move(rng)
        if rng.random() < 0.7:
            make_random_ruling(game, rng)
        yield game, rng


def state_is_the_standing_commands_decided_from_scratch(ruleset: AnyRuleset, seed: int) -> None:
    for turn, (game, _) in enumerate(rounds(ruleset, seed, 40)):
        assert list(game.projection.out_of_bounds(game.table)) == []
        if turn % 8 == 7:
            assert comparable(game.table) == comparable(decided_from_scratch(game))


def rulings_taken_back_in_any_order_restore_the_state(ruleset: AnyRuleset, seed: int) -> None:
    for game, rng in rounds(ruleset, 100 + seed, 10):
        before = comparable(game.table)
        made = [make_random_ruling(game, rng).act for _ in range(rng.randint(1, 3))]
        numbers = [act.number for act in made]
        # A redo of one of these rulings has to go first; until it does, that ruling is already taken back.
        nested = any(isinstance(act.command, Redo) for act in made)
        for number in numbers[::-1] if nested else rng.sample(numbers, len(numbers)):
            game.apply(Redo(number, cascade=True))
        assert comparable(game.table) == before


def a_rewind_gives_the_state_as_it_was_played(ruleset: AnyRuleset, seed: int) -> None:
    for game, rng in rounds(ruleset, 200 + seed, 15):
        to = game.head - rng.randint(1, 30)
        game.apply(Rewind(to))
        assert comparable(game.table) == comparable(game.steps[to - 1].after)


def the_log_alone_gives_the_live_state_as_does_a_snapshot_and_its_tail(ruleset: AnyRuleset, seed: int) -> None:
    *_, (game, rng) = rounds(ruleset, 300 + seed, 20)
    for number in [game.head, *rng.sample(range(1, game.head), 5)]:
        assert run(game.history.state(number, number)) == game.steps[number - 1].after
    corrected = run(game.history.state(game.head // 2, game.head))

    game.log.snapshots.clear()

    assert run(game.history.state(game.head, game.head)) == game.table
    assert run(game.history.state(game.head // 2, game.head)) == corrected


def undoing_a_note_changes_nothing(ruleset: AnyRuleset, seed: int) -> None:
    for game, rng in rounds(ruleset, 400 + seed, 4):
        note = game.play("note", text="The inn is called the Wet Hen.")["number"]
        for _ in range(15):
            game.bot_move(rng)
        before = comparable(game.table)

        ruling = game.play("undo", acts=[note])

        assert [revision["act"] for revision in ruling["events"][0]["revisions"]] == [note]
        assert comparable(game.table) == before


def a_preview_is_what_playing_the_ruling_does(ruleset: AnyRuleset, seed: int) -> None:
    for game, rng in rounds(ruleset, 500 + seed, 8):
        step = make_random_ruling(game, rng)
        played, game.position = game.position, game.position._replace(table=step.before)
        plan = game.preview(**as_json(step.act.command))
        game.position = played

        assert plan["patch"] == game.patch(step)
        assert plan["waived"] == as_json(step.act.events[0])["waived"]
    assert plan["text"] == game.acts()[-1]["text"]


def a_ruling_tells_the_difference_between_the_corrected_logs(ruleset: AnyRuleset, seed: int) -> None:
    for (game, rng), by in zip(rounds(ruleset, 700 + seed, 10), cycle(["gm", "ana", "gm", None]), strict=False):
        require_true_to_the_logs(game, make_random_ruling(game, rng), by)


def both_histories_replay_to_the_present_for_every_viewer(ruleset: AnyRuleset, seed: int) -> None:
    *_, (game, _) = rounds(ruleset, 600 + seed, 10)
    viewers = ["gm", None] if seed % 2 else ["ana", "ben"]
    for by, history in product(viewers, ("played", "corrected")):
        state = game.state(by, at=1, history=history)
        for previous, act in pairwise(game.acts(by, history)):
            state = patched(state, act["patch"])
            commands = [step.act.command for step in game.steps[previous["number"] : act["number"]]]
            if history == "corrected" and isinstance(commands[-1], RULINGS):
                # Seeds stay retired and requests stay closed when the act that did it is taken back.
                # This history leaves that act out, so the next patch carries the change.
                closed = any(isinstance(command, RULINGS) and command.request for command in commands)
                changed = {operation["path"].split("/")[1] for operation in act["patch"]}
                assert changed - ({"seed", "prompts"} if closed else {"seed"}) == {"at"}
        assert state == game.state(by)


def an_export_passes_verify(ruleset: AnyRuleset, seed: int) -> None:
    *_, (game, _) = rounds(ruleset, 800 + seed, 4)
    # Dice can be checked only once their seeds are revealed.
    game.play("rotate_seeds")
    for by in ("gm", "ana"):
        require_verified(game, by)


RULING_CHECKS = (
    state_is_the_standing_commands_decided_from_scratch,
    rulings_taken_back_in_any_order_restore_the_state,
    a_rewind_gives_the_state_as_it_was_played,
    the_log_alone_gives_the_live_state_as_does_a_snapshot_and_its_tail,
    undoing_a_note_changes_nothing,
    a_preview_is_what_playing_the_ruling_does,
    a_ruling_tells_the_difference_between_the_corrected_logs,
    both_histories_replay_to_the_present_for_every_viewer,
    an_export_passes_verify,
)
