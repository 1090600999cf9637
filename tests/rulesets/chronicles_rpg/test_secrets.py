"""Two games that differ only in a secret look the same to those who may not see it."""

import json
import re
from random import Random

import pytest

from events.chronicles_rpg.plot_dice import UsePlotDie
from events.common import Reveal
from events.dice import die
from events.refusals import Refusal
from service.rules.testing import OfflineGame, refused
from tests.support.marks import rule
from tests.support.rulings import make_random_ruling

OTHERS = ("ana", "ben", None)


def alike(one, other, viewers=OTHERS):
    assert one.everything_seen("gm") != other.everything_seen("gm")
    return all(one.everything_seen(by) == other.everything_seen(by) for by in viewers)


def beliefs(table, by="ana"):
    return [(one["text"], one["believed"]) for one in table.game.state(by)["beliefs"].get("mira", [])]


@rule("P68")
def test_plot_dice_stay_hidden_in_play_previews_refusals_and_rulings(table_with):
    def play(numbers):
        table = table_with()
        mira, ogre = table.pc(force=2, glimpses=1), table.nc(plot_dice=3)
        table.load(plot=numbers)
        moment = table.ends("moment")
        seen = [mira.foresees("attack", target="ogre")]
        blow = mira.attacks(ogre, [5, 5])
        with refused() as refusal:
            table.game.play("answer", "ana", prompt=f"{blow.number}.react.ogre", option="plot.1.negate")
        ogre.use_plot_die(number=3, effect="replace")
        ogre.passes(blow)
        mira.glimpse()
        ogre.edit_sheet(plot=numbers[:2])
        table.game.play("redo", ruling=table.undoes(moment)["number"])
        return table.game, [*seen, refusal.value.detail]

    (one, seen), (other, also_seen) = play([1, 2, 3]), play([6, 3, 6])
    assert alike(one, other)
    assert seen == also_seen


@rule("P72", "P73")
def test_markup_becomes_lore_and_only_unmarked_lines_are_common(table):
    text = "Salt is dear.\nThe king **[**is ill**]**, **[[**is dead**]]**, **{**is wise**}** and **{{**is kind**}}**."
    table.does("write_lore", id="king", text=text)
    assert [tuple(lore.values()) for id_, lore in table.state["lore"].items() if id_.startswith("king")] == [
        ("Salt is dear.", "common", False),
        ("is ill", "ordinary", False),
        ("is dead", "extraordinary", False),
        ("is wise", "ordinary", True),
        ("is kind", "extraordinary", True),
    ]
    assert list(table.game.state("ana")["lore"]) == ["king"]
    assert not re.search("is (ill|dead|wise|kind)|Wardens will", json.dumps(table.game.everything_seen("ana")))


@pytest.mark.parametrize(
    "text", ["**[**open", "**[**a**]]**", "**[**a **{**b**}****]**", "**[a]**", "**[** **]**", "**]**a**[**"]
)
def test_broken_markup_is_refused_rather_than_published(table, text):
    with refused(status=422):
        table.does("write_lore", id="king", text=text)


@rule("P72")
def test_each_character_has_one_try_which_is_kept_without_dice(table):
    mira = table.pc(knowledge=4, glimpses=1)
    table.load(lore=[1, 2, 3, 3, 4])
    mira.gets("recall_lore", lore="wardens")
    with refused("already_tried"):
        mira.gets("recall_lore", lore="wardens")
    with refused("nothing_to_glimpse"):
        mira.glimpse()
    mira.gets("recall_lore", lore="first-lamp")
    assert (beliefs(table), mira.lag, mira.locked) == ([], 0, False)

    mira.buy_die(talent="knowledge")
    mira.gets("recall_lore", lore="first-lamp")
    assert [believed for _, believed in beliefs(table)] == [True]
    assert beliefs(table, "ben") == []


@rule("P73")
def test_a_misconception_is_believed_until_a_roll_passes(table):
    mira = table.pc(knowledge=4)
    mira.gets("recall_lore", lore="founder")
    assert [believed for _, believed in beliefs(table)] == [True]
    mira.buy_die(talent="knowledge")
    table.load(lore=[4])
    mira.gets("recall_lore", lore="founder")
    assert [believed for _, believed in beliefs(table)] == [False]


def recalling(table, text, face):
    mira = table.pc()
    written = table.does("write_lore", id="tale", text=text)
    table.load(lore=[face])
    recall = mira.gets("recall_lore", lore="tale.1")
    for act in (recall, written):
        table.game.play("redo", ruling=table.undoes(act)["number"])
    return table.game


@rule("P73")
@pytest.mark.parametrize("falsehood", ["**{**Bells help.**}**", "**{{**Bells help.**}}**"])
def test_to_its_believer_a_misconception_is_exactly_like_lore(table_with, falsehood):
    assert alike(recalling(table_with(), "**[**Bells help.**]**", 6), recalling(table_with(), falsehood, 1))


@rule("P72")
def test_unlearnt_lore_and_what_another_player_learns_leave_no_trace(table_with):
    failed = recalling(table_with(), "**[**Bells help.**]**", 1)
    assert alike(failed, recalling(table_with(), "**[[**Salt helps.**]]** **{**No.**}**", 6))
    assert alike(failed, recalling(table_with(), "**[**Salt helps.**]**", 6), viewers=("ben", None))


@pytest.mark.parametrize(
    ("seed", "secrets", "viewers"), [(0, ("plot",), ("ana", None)), (1, ("plot", "lore"), (None,))]
)
def test_bot_games_with_other_secret_dice_and_lore_look_the_same(monkeypatch, seed, secrets, viewers):
    """Both tables make the same moves, but for those that would show a secret."""

    def shows_a_secret(command):
        return isinstance(command, UsePlotDie | Reveal)

    def game_with(text):
        lore = {"text": text, "misconception": text == "one"}
        game = OfflineGame("chronicles_rpg", seed=seed, content={"lore": {"wardens": lore}})
        game.play("chronicles_rpg.add_enemy", id="idol", name="Idol", kind="object", plot_dice=3)
        game.play("chronicles_rpg.end_stage", stage="moment")
        return game

    def other_secret_die(seed, number, nonce, label, index, sides=6):
        secret = seed == twin.position.seeds.secret and label.startswith(secrets)
        return die(seed, number, "twin" if secret else nonce, label, index, sides)

    game, twin, rng = game_with("one"), game_with("another" if "lore" in secrets else "one"), Random(seed)
    while game.head < 220:
        if game.head % 40 == 0:
            make_random_ruling(game, rng)
        for member, command in game.ruleset.bot(game.table, rng, True):
            try:
                if not shows_a_secret(command) and game.apply(command, member):
                    break
            except Refusal:
                continue
    monkeypatch.setattr("events.dice.die", other_secret_die)
    for step in game.steps[twin.head :]:
        twin.apply(step.act.command, step.act.member)

    assert [step.after.plot for step in game.steps] != [step.after.plot for step in twin.steps]
    assert alike(game, twin, viewers)
