"""A prompt says which roll it is about, and what each option would change."""

import pytest


def labels(table, kind):
    return [option["label"] for option in table.prompt(kind)["options"]]


@pytest.mark.parametrize(
    ("successes", "command", "fields", "spend", "accept"),
    [
        (1, "roll", {"stat": "wits"}, "the Partial becomes a Success", "the Partial"),
        (2, "attack", {"enemy": "ogre"}, "3 more damage", "the Success"),
        (1, "cast", {"link": "sight"}, "the Miss becomes a Success", "the Miss"),
        (1, "defend", {"stat": "will", "incoming": 7}, "take 3 damage, not 5", "5 damage"),
    ],
)
def test_the_luck_prompt_says_what_luck_would_buy(table, successes, command, fields, spend, accept):
    table.enemy()
    table.hero(luck=1, weapon=3, school="the_answer").scores(successes, command, **fields)

    assert labels(table, "luck") == [f"Spend 1 Luck: {spend}", f"Accept {accept}"]


@pytest.mark.parametrize(
    ("successes", "command", "fields", "spend", "accept"),
    [
        (0, "roll", {"stat": "wits", "difficulty": "very_hard"}, "it is still a Miss", "the Miss"),
        (2, "roll", {"stat": "wits"}, "it is still a Success", "the Success"),
        (2, "defend", {"stat": "will", "incoming": 4}, "it changes nothing", "0 damage"),
    ],
)
def test_luck_that_would_buy_nothing_is_not_the_first_option(table, successes, command, fields, spend, accept):
    table.hero(luck=1).scores(successes, command, **fields)

    assert labels(table, "luck") == [f"Accept {accept}", f"Spend 1 Luck: {spend}"]
    assert table.prompt("luck")["text"].endswith("Luck would change nothing. Accept it?")


def test_costs_that_begin_alike_have_short_labels_of_their_own_and_are_given_in_full(table):
    roll, story = table.hero().scores(1, stat="wits"), "The rope frays " * 10

    table.does("offer_costs", roll=roll.number, costs=[{"text": story + end} for end in ("and holds", "and parts")])

    assert [(label[:2], len(label) <= 80) for label in labels(table, "cost")] == [("1.", True), ("2.", True)]
    assert "and parts" in table.prompt("cost")["text"]
