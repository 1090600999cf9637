"""A client draws dice and outcomes from `lines`, never from the words."""


def test_a_roll_gives_its_dice_and_its_outcome(table):
    roll, _, outcome, _ = table.hero().rolls("wits", [5, 4, 1])["lines"]

    assert roll["label"] == "Mira rolls Wits (3 dice)"
    assert roll["dice"] == [{"face": 5, "success": True}, {"face": 4}, {"face": 1}]
    assert (outcome["outcome"], outcome["tone"]) == ("Partial", "mixed")


def test_a_missed_spell_is_silence(table):
    lines = table.hero(school="the_tithe").casts(0)["lines"]

    assert [(line["outcome"], line["tone"]) for line in lines if "outcome" in line] == [("Silence", "bad")]


def test_a_new_player_goes_by_their_present_name(table):
    table.hero().gets("edit_sheet", owner="ben")
    step = table.steps[-1]
    (sentence,) = table.projection.narrate(table.projection.show(step.after, table.viewer("ana")), step.act.events)

    assert (sentence.before, sentence.member) == ("Mira is now played by ", "ben")
