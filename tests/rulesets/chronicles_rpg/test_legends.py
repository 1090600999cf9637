"""Legends, the Narrator's last word, Tags and Details."""

import pytest

from service.rules.testing import refused
from tests.support.marks import rule


@rule("P1")
def test_the_narrator_overrides_any_number_on_the_record(table):
    mira = table.pc(fates=[6])
    with refused("gm_only"):
        mira.edit_sheet(glimpses=3)
    assert "A boon" in mira.gets("edit_sheet", glimpses=3, groups={"Wit": {"dice": 3}}, reason="A boon").text
    table.does("edit_legend", legend="ana", chapters=5, deeds=0, familiarity=2, max_spotlight=30, spent={"scene": 4})
    table.does("edit_chronicle", twists=9, max_surge=3, stolen={"story": 2})
    assert (mira.glimpses, mira.pool("wit"), mira.legend.chapters, mira.legend.deeds) == (3, 3, 5, 0)
    assert (mira.spotlight.available, table.state["twists"], table.state["surge"]["max"]) == (26, 9, 3)

    mira.gets("edit_sheet", adjust={"glimpses": 10_000, "lag": -10_000})
    assert (mira.glimpses, mira.lag) == (20, 0)

    roll = mira.rolls("force", [1])
    table.does("close_window", outcome="success")
    assert (roll.outcome, roll.settled["overruled"], mira.locked) == ("success", True, False)
    with refused("impossible_group"):
        mira.gets("edit_sheet", groups={"force": {"extraordinary": 1}})


@rule("P2")
def test_a_further_character_takes_approval_and_a_chapter_and_shares_the_legend(table):
    mira = table.pc()
    with refused("gm_only"):
        table.does("create_character", "ana", id="kit", name="Kit")
    table.does("create_character", id="kit", name="Kit", owner="ana")
    with refused("no_chapters"):
        table.does("create_character", id="ash", name="Ash", owner="ana")
    table.does("spend_spotlight", "ana", character="kit", amount=4, refresh="scene")
    assert (mira.legend.chapters, mira.spotlight.available) == (0, 7)


@rule("P9", "P31")
def test_chapters_fill_ordinary_then_extraordinary_dice(table_with):
    table = table_with(starting_chapter=8)
    mira = table.pc()
    bought = [mira.buy_die(talent="wit").event("die_bought") for _ in range(7)]
    assert [(one["dice"], one["extraordinary"]) for one in bought[2:]] == [(4, 0), (4, 1), (4, 2), (4, 3), (4, 4)]
    with refused("talent_full"):
        mira.buy_die(talent="wit")
    mira.gets("spend_chapter", change="A mill")
    with refused("no_chapters"):
        mira.buy_die(talent="force")
    table.ends("chapter")
    assert mira.legend.chapters == 1


@rule("P32", "P67")
@pytest.mark.parametrize(("refill", "left"), [(False, 1), (True, 2)])
def test_deeds_and_twists_are_lifetime_totals(table_with, refill, left):
    table = table_with(deeds_refill=refill)
    mira = table.pc(deed="silver-word")
    with refused("unknown_name"):
        mira.use_deed(option="the-one-shot")
    mira.use_deed(option="Silver Word")
    assert "The Twist stands" in table.does("use_twist", text="It rains ash.", option="The Ground Gives").text
    with refused("no_deeds"):
        mira.use_deed(option="silver-word")
    with refused("no_twists"):
        table.does("use_twist", text="Again.")
    table.ends("chapter")
    assert (mira.legend.deeds, table.state["twists"]) == (left, left)


@rule("P33", "P34")
def test_the_first_of_two_deeds_resolves_before_the_second_starts(table):
    mira, oren = table.pc(deed="the-one-shot"), table.pc("oren", "ben", deed="unbreaking-sentinel")
    roll = mira.rolls("trajectory", [1])
    mira.use_deed(option="the-one-shot", roll=roll.number)
    assert (roll.outcome, mira.locked) == ("success", False)
    with refused("not_pending"):
        oren.use_deed(option="unbreaking-sentinel", roll=roll.number, outcome="failure")


@rule("P67")
def test_a_twist_that_nobody_answers_overrules_an_action(table):
    mira = table.pc(awakened="Bold", deed="silver-word", glimpses=1)
    roll = mira.rolls("wit", [6])
    mira.passes(table.does("use_twist", text="The map is forged.", roll=roll.number))
    assert roll.outcome == "failure"
    with refused("nothing_to_glimpse"):
        mira.glimpse()


@rule("P36", "P38")
def test_stealing_is_on_request_and_can_be_capped(table_with):
    mira = table_with(steal_cap=2).pc()
    with refused("not_enough_spotlight"):
        mira.spend_spotlight(amount=12, refresh="scene")
    with refused("steal_cap"):
        mira.spend_spotlight(amount=14, refresh="scene", pay={"steal": True})
    with refused("refresh_too_long"):
        mira.spend_spotlight(amount=5, refresh="scene", pay={"refresh": "story"})
    mira.spend_spotlight(amount=5, refresh="scene", pay={"steal": True})
    assert mira.spotlight.stolen == {}


@rule("P39", "P40")
def test_trades_and_seals_take_only_what_is_available(table):
    mira = table.pc()
    mira.seal_spotlight(amount=2, purpose="A vow of silence")
    with refused("not_enough_spotlight"):
        mira.trade_spotlight(gain="chapter")
    with refused("not_enough_spotlight"):
        mira.seal_spotlight(amount=10, purpose="Another")
    mira.trade_spotlight(gain="spotlight")
    assert (mira.spotlight.max, mira.spotlight.available, mira.legend.chapters) == (21, 19, 0)
    table.does("release_seal", seal="a vow of silence")
    assert (mira.spotlight.available, mira.legend.seals) == (21, {})


@rule("P42")
def test_familiarity_buys_each_benefit_once_after_any_entry_cost(table_with):
    mira = table_with(starting_chapter=4).pc()
    mira.learn_benefit(frame="The Lamplighters", benefit="Shutter Code")
    mira.learn_benefit(frame="lamplighters", benefit="a-dry-bed")
    with refused("benefit_known"):
        mira.learn_benefit(frame="lamplighters", benefit="a-dry-bed")
    mira.learn_benefit(frame="daggers", benefit="anything-sharp")
    with refused("not_enough_familiarity"):
        mira.learn_benefit(frame="daggers", benefit="keen-point")
    assert mira.rolls("force", improvised=True, benefit="Anything Sharp").event("rolled")["potency"] == 2


@rule("P30")
def test_a_detail_stands_until_it_is_revoked_or_reworded(table):
    mira = table.pc()
    mira.propose_detail(id="flies", creation="Drone", text="It flies.")
    table.answers("detail", "approve")
    assert mira.details["flies"]["status"] == "approved"
    mira.propose_detail(id="flies", creation="Drone", text="It flies, and carries me.")
    with refused("cannot_judge"):
        mira.gets("judge_detail", detail="flies", status="revoked")
    table.answers("detail", "reject")
    assert mira.details["flies"]["status"] == "rejected"


@rule("P8", "P75", "P76")
def test_a_player_writes_only_dormant_tags_of_one_word(table):
    mira = table.pc()
    with refused(status=422):
        mira.add_tag(tag="two words")
    with refused("gm_only"):
        mira.add_tag(tag="Bold", kind="awakened")
    mira.add_tag(tag="Sea-born")
    mira.gets("add_tag", tag="Bold", kind="awakened")
    with refused("gm_only"):
        mira.remove_tag(tag="bold")
    mira.remove_tag(tag="SEA-BORN")
    assert mira.words == ["Bold"]


@rule("P77")
def test_essence_stands_in_only_through_an_ascendant_tag(table):
    mira = table.pc(essence=3, awakened="Climbing")
    with refused("not_ascendant"):
        mira.rolls("finesse", ascendant="climbing")
    mira.gets("add_tag", tag="Climbing", kind="ascendant")
    assert mira.pool("finesse", ascendant="climbing") == 3


@rule("P78")
def test_gates_read_the_presence_that_is_not_suppressed(table):
    mira = table.pc(impression=2)
    for tag, kind, until in [
        ("Liar", "presence", None),
        ("Storm", "ascendant", None),
        ("Anointed", "presence", "scene"),
    ]:
        mira.gets("add_tag", tag=tag, kind=kind, until=until)

    def admitted(**gate):
        return mira.gets("check_presence", **gate).event("presence_checked")["passed"]

    with refused("too_little_impression"):
        mira.suppress_tags(tags=["liar", "storm", "anointed"])
    mira.suppress_tags(tags=["liar"])
    mira.suppress_tags(tags=["storm", "liar"])
    assert admitted(requires=["anointed"], refuses=["liar", "storm"])

    mira.gets("take_harm", group="impression")
    assert (mira.suppressed, admitted(refuses=["storm"])) == (["Liar"], False)
    table.ends("scene")
    assert not admitted(requires=["anointed"])


def test_the_answers_about_a_detail_say_which_it_is(table):
    table.pc().propose_detail(id="flies", creation="Drone", text="It flies.")

    (prompt,) = [one for one in table.state["prompts"] if one["kind"] == "detail"]

    assert [one["label"] for one in prompt["options"]] == [
        "Approve the Detail: It flies.",
        "Reject the Detail: It flies.",
    ]
