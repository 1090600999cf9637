"""What holds for every ruleset, on games that its bot plays."""

import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from events.codec import encode
from events.common import Answer
from events.messages import type_of
from events.refusals import Refusal
from projections.facts import Fact
from projections.showing.steps import Step
from projections.views import ANY_GM, SPECTATOR
from service.engine.actions import actions_of
from service.engine.decisions import Author
from service.engine.proposals import propose
from service.rules.deciding import admit
from service.rules.dice import Seeds
from service.rules.ruleset import BOT_GM, BOT_PLAYERS
from service.rules.testing.extras import patched
from service.rules.testing.offline import OfflineGame, as_json, run
from service.rules.testing.refusals import fair_refusals_only
from service.rules.testing.rulings import command_of

Games = Sequence[OfflineGame]

# How often each command that rolls is tried again with other dice.
THROWS = 100


def steps(games: Games) -> list[tuple[OfflineGame, Step]]:
    return [(game, step) for game in games for step in game.steps]


def facts_of(games: Games) -> list[Fact]:
    facts: list[Fact] = []
    for game, step in steps(games):
        table = step.before
        for event in step.act.events:
            if type(event) in game.ruleset.events:
                facts += game.projection.facts(table, event)
            table = game.projection.step(table, event, step.act.number)
    return facts


def every_command_and_event_is_played(games: Games) -> None:
    ruleset, acts = games[0].ruleset, [step.act for _, step in steps(games)]
    seen = {type(act.command) for act in acts} | {type(event) for act in acts for event in act.events}
    events = [kind for kind in ruleset.events if not kind.only_in_rulings]
    missing = [type_of(kind) for kind in ruleset.rule_for if kind not in seen]
    missing += [type_of(kind) for kind in events if kind not in seen]
    assert not missing, f"The bot, or the examples, never gave: {', '.join(missing)}"


def every_state_is_within_bounds(games: Games) -> None:
    for game, step in steps(games):
        assert list(game.projection.out_of_bounds(step.after)) == [], step.act


def no_roll_is_refused_however_its_dice_fall(games: Games) -> None:
    rolls: dict[type, list[tuple[OfflineGame, Step]]] = {}
    for game, step in steps(games):
        if step.act.draws:
            rolls.setdefault(type(step.act.command), []).append((game, step))
    rng = Random(0)
    for alike in rolls.values():
        for game, step in rng.choices(alike, k=THROWS):
            seeds = Seeds(step.before.seed, rng.randbytes(32), rng.randbytes(32))
            position = game.position._replace(table=step.before, seeds=seeds)
            with suppress(Refusal), fair_refusals_only(game.ruleset):
                run(propose(position, command_of(step.act), Author(step.act.member, "token")))


def a_resolved_command_is_admitted_as_it_is(games: Games) -> None:
    for game, step in steps(games[:1])[1:]:
        asker = Author(step.act.member, "token").asker(step.before)
        assert admit(game.ruleset, step.before, command_of(step.act), asker).command == step.act.command


def every_option_of_every_prompt_can_be_played_by_those_it_asks(games: Games) -> None:
    tried = set()
    for game, step in steps(games[:2]):
        position = game.position._replace(table=step.after)
        for prompt in game.projection.prompts(step.after, ANY_GM):
            assert prompt.members, prompt
            assert prompt.options, prompt
            for option in prompt.options:
                if (key := (id(game), prompt.id, option.id)) in tried and step.act.number % 10:
                    continue
                tried.add(key)
                given = None if option.input is None else "Some words" if option.input.kind == "text" else 1
                try:
                    run(propose(position, Answer(prompt.id, option.id, given), Author(prompt.members[0], "token")))
                except Refusal as refusal:
                    place = f"after act {step.act.number}, {prompt.id}/{option.id}"
                    raise AssertionError(f"{place}: {refusal.detail}") from refusal


def whatever_is_listed_as_an_action_is_accepted(games: Games) -> None:
    for game, step in steps(games[:2])[::47]:
        position = game.position._replace(table=step.after)
        for member in (BOT_GM, BOT_PLAYERS[step.act.number % len(BOT_PLAYERS)]):
            about = [prompt.character for prompt in game.projection.prompts(step.after, ANY_GM)]
            character = about[0] if about and step.act.number % 2 else None
            listed = run(actions_of(position, game.viewer(member), character)).actions
            assert len({action.id for action in listed}) == len(listed)
            for action in listed:
                assert action.label.strip(), action
                written = as_json(action.command)
                if action.input:
                    field = action.input.field
                    written[field] = "Some words" if action.input.kind == "text" else written.get(field) or 1
                try:
                    run(propose(position, game.ruleset.codec.read_command(written), Author(member, "token")))
                except Refusal as refusal:
                    raise AssertionError(f"after act {step.act.number}, {action}: {refusal.detail}") from refusal


def patches_keep_a_client_in_step_and_every_act_has_words(games: Games) -> None:
    game = games[0]
    for by in ("gm", "ana", None):
        first, *acts = game.acts(by)
        state = game.state(by, at=first["number"])
        for act in acts:
            state = patched(state, act["patch"])
            assert act["text"].strip(), act
            assert not re.search(r"\bNone\b", act["text"]), act["text"]
        assert state == game.state(by)


def a_state_survives_being_a_snapshot(games: Games) -> None:
    for game, step in steps(games)[::50]:
        assert game.ruleset.codec.read(encode(step.after), type(step.after)) == step.after


def a_view_fits_its_type(games: Games) -> None:
    for game, step in steps(games)[::50]:
        for viewer in (ANY_GM, SPECTATOR):
            view = game.projection.show(step.after, viewer)
            # A view need not narrow `settings`. They are checked as part of the snapshot.
            written = as_json(view) | {"settings": as_json(game.projection.view(step.after, viewer).settings)}
            assert as_json(game.ruleset.codec.read(encode(written), game.projection.view_type)) == written


def the_open_part_of_an_act_reads_back_and_holds_its_open_dice(games: Games) -> None:
    for game, step in steps(games):
        public = game.ruleset.codec.read_act(step.entry.link.open)
        assert public.draws == tuple(draw for draw in step.act.draws if not draw.secret)


def what_events_give_to_reports_are_facts(games: Games) -> None:
    assert [fact for fact in facts_of(games) if not isinstance(fact, Fact)] == []


PLAY_CHECKS = (
    every_state_is_within_bounds,
    no_roll_is_refused_however_its_dice_fall,
    a_resolved_command_is_admitted_as_it_is,
    every_option_of_every_prompt_can_be_played_by_those_it_asks,
    whatever_is_listed_as_an_action_is_accepted,
    patches_keep_a_client_in_step_and_every_act_has_words,
    a_state_survives_being_a_snapshot,
    a_view_fits_its_type,
    the_open_part_of_an_act_reads_back_and_holds_its_open_dice,
    what_events_give_to_reports_are_facts,
)
