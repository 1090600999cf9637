"""Two games that differ only in a secret look the same to those who may not see it."""

from dataclasses import replace
from random import Random

import pytest

from events.chronicle.enemies import EnemyHurt
from events.refusals import Refusal
from service.rules.chronicle.ruleset import RULESET
from service.rules.testing import as_json, refused
from tests.rulesets.chronicle.play import TRAITS, Table
from tests.support.marks import rule
from tests.support.rulings import make_random_ruling

ONLOOKERS = ("ana", "ben", None)
SLIGHT = {"hp": 40, "armour": 0, "damage": 8, "weakness": "Fire", "specials": [{"name": "Roar"}]}
MIGHTY = {"hp": 90, "armour": 2, "damage": 8, "move": "Maul"}


def assert_alike(one, other, viewers=ONLOOKERS):
    for viewer in viewers:
        assert one.everything_seen(viewer) == other.everything_seen(viewer)
    assert one.everything_seen("gm") != other.everything_seen("gm")


def tried(table, command, by="ana", **fields):
    """What a player learns by asking: the preview, or the refusal."""
    try:
        return table.preview(command, by, **fields)
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.extra


@rule("C29")
def test_a_hidden_enemy_looks_the_same_whatever_its_numbers_through_play_and_rulings():
    def game(profile, edit):
        table = Table()
        mira, ogre = table.hero(weapon=3, luck=1), table.enemy(**profile)
        arrival = table.acts()[-1]
        table.does("start_fight")
        attack = mira.attacks(ogre, 1)
        mira.defends(1, accept=True)
        edited = ogre.gets("edit_sheet", **edit)
        ogre.gets("add_condition", condition="bleeding")
        table.does("end_round")
        table.play("amend", act=arrival["number"], command=arrival["command"] | {"armour": profile["armour"] * 2})
        table.play("redo", ruling=table.undo(attack, edited).number)
        ogre.gets("remove_character")
        table.hero("ogre")
        table.undo(edited)
        return table

    assert_alike(game(SLIGHT, {"hp": 30, "reason": "Tired"}), game(MIGHTY, {"adjust": {"armour": 1}}))


@rule("C29")
def test_previews_and_refusals_do_not_tell_even_what_play_would():
    def probes(profile):
        table = Table()
        mira, oren = table.hero(weapon=3, luck=1), table.hero("oren", luck=1, school="the_tithe")
        ogre = table.enemy(**profile)
        table.does("start_fight")
        spell, attack = oren.casts(2, spell="lash", target="ogre"), mira.attacks(ogre, 1)
        asked = [
            ("spend_luck", {"roll": attack.number}),
            ("accept_roll", {"roll": attack.number}),
            ("defend", {"character": "mira", "stat": "will"}),
            ("move", {"character": "mira"}),
            ("end_turn", {"character": "mira"}),
            ("attack", {"character": "mira", "enemy": "ogre"}),
            ("take_damage", {"character": "ogre", "amount": 3}),
            ("edit_sheet", {"character": "ogre", "hp": 50}),
        ]
        answers = [tried(table, f"chronicle.{command}", **fields) for command, fields in asked]
        answers.append(tried(table, "chronicle.defer_price", "ben", roll=spell.number))
        table.hero("pell")
        return [*answers, tried(table, "chronicle.attack", "cai", character="pell", enemy="ogre", weakness=True)]

    assert probes({"hp": 1, "armour": 0, "damage": 2, "weakness": "Fire"}) == probes(MIGHTY)


@rule("C29")
def test_a_player_cannot_undo_an_act_that_told_them_something(table):
    mira, ogre = table.hero(weapon=3, luck=1), table.enemy()
    accepted = mira.answers("accept_roll", mira.attacks(ogre, 2))

    with refused("gm_only"):
        table.play("undo", "ana", acts=[accepted.number])


@rule("C29")
def test_revealing_the_numbers_keeps_the_weakness_and_the_gms_notes_secret():
    def game(secret):
        beast = {"name": "Ogre", "hp": 24, "damage": 9, "weakness": {"text": secret}, "text": secret}
        table = Table(content={"bestiary": {secret: beast}})
        table.enemy("open", bestiary=secret, revealed=True, weakness=secret)
        table.enemy("later", bestiary=secret)
        table.does("reveal_enemy", enemy="later", weakness=False)
        return table

    one, other = game("fire"), game("salt")

    assert_alike(one, other)
    assert [sheet["hp"] for sheet in one.state("ana")["sheets"].values()] == [24, 24]


@pytest.mark.parametrize(("visibility", "viewers"), [("blind", ONLOOKERS), ("private", ("ben", None))])
def test_secret_rolls_of_three_dice_and_of_eight_cannot_be_told_apart(visibility, viewers):
    def game(stat, dice, extra):
        table = Table()
        mira = table.hero(luck=1)
        table.does("start_fight")
        mira.scores(1, stat="will")
        roll = mira.rolls(stat, dice, modifier={"dice": extra}, visibility=visibility)
        table.play("redo", ruling=table.undo(roll).number)
        return table

    assert_alike(game("wits", [1, 1, 1], 0), game("agility", [6] * 8, 3), viewers)


@rule("C10", "C13")
def test_a_secret_roll_has_no_window_and_its_luck_waits_for_the_reveal(table):
    mira = table.hero(luck=1)
    roll = mira.rolls("wits", [1, 1, 1], visibility="blind")
    assert (roll["events"], mira.prompts, mira.luck) == ([], [], 1)

    reveal = table.play("reveal", act=roll.number)

    assert (mira.luck, reveal["text"].count("gains 1 Luck"), "1 1 1" in reveal["text"]) == (2, 1, True)


def test_a_secret_roll_spends_nothing(table):
    mira = table.hero(luck=1, talents=["bear_the_weight"])

    for outlay in ({"traits": TRAITS[:2]}, {"talent": "bear_the_weight"}):
        with refused("not_in_secret"):
            mira.does("roll", stat="will", visibility="private", **outlay)


@pytest.mark.parametrize("seed", range(2))
def test_a_campaign_with_rulings_looks_the_same_whatever_is_still_hidden(seed):
    """The twin replays the bot's commands against a bestiary that differs in all that play has not shown."""
    bestiary = as_json(RULESET.starter_content.bestiary)

    def game(hp, armour):
        changed = {id_: beast | {"hp": hp, "armour": armour, "text": f"{hp}"} for id_, beast in bestiary.items()}
        return Table(seed=seed, content={"bestiary": changed})

    def discreet_bot(table, rng, thorough):
        """Revealing an enemy's numbers is meant to tell the twins apart."""
        return (move for move in RULESET.bot(table, rng, thorough) if getattr(move.command, "stats", None) is not True)

    one, other, rng = game(5000, 0), game(9000, 3), Random(seed)
    one.ruleset = replace(RULESET, bot=discreet_bot)
    while one.head < 220:
        make_random_ruling(one, rng, 12) if one.head % 25 == 0 else one.bot_move(rng)
        for step in one.steps[other.head :]:
            other.apply(step.act.command, step.act.member)

    assert any(isinstance(event, EnemyHurt) for step in one.steps for event in step.act.events)
    assert_alike(one, other, ("ana", None))
