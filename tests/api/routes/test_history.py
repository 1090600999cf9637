"""Reading the past: the log, states, sessions and replays."""

import subprocess

import jsonpatch
import pytest

from service.postgres.postgres import find_program
from tests.support.service import chronicler, problem

UNDONE, RULING = 90, 231


@pytest.fixture(scope="module")
def campaign(service):
    """Two sessions in which Mira's HP goes down and up, across two snapshots, and one late correction."""
    game = service.new_game()
    game.hero()
    game.play("start_session", title="The docks")
    game.play("note", "ana", text="Only for the GM", visibility="blind")
    for number in range(7, 229):
        if number == UNDONE:
            game.play("chronicle.take_damage", character="mira", amount=5)
        else:
            game.play("chronicle.edit_sheet", character="mira", adjust={"hp": -1 if number % 2 else 1})
    game.play("end_session", summary="Mira gets wet")
    game.play("start_session")
    assert game.play("undo", acts=[UNDONE])["number"] == RULING
    return game


def hp(state):
    return state["sheets"]["mira"]["hp"]


def sql(service, query):
    command = [find_program("psql"), "--no-psqlrc", "-Atc", query, service.database_url]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_a_snapshot_from_before_a_ruling_serves_the_played_history_only(campaign):
    for at in (UNDONE, 100, 150, 200, 230):
        assert hp(campaign.state(at=at, history="corrected")) == hp(campaign.state(at=at)) + 5
    assert campaign.state(at=UNDONE - 1, history="corrected") == campaign.state(at=UNDONE - 1)
    assert problem(campaign.request("GET", "/state?at=999"), 404) == "no_such_act"


@pytest.mark.parametrize("history", ["played", "corrected"])
def test_pages_hold_each_act_once(campaign, history):
    numbers, after = [], 0
    while after is not None:
        page = campaign.get("/acts", after=after, limit=77, history=history)
        numbers, after = numbers + [act["number"] for act in page["acts"]], page["next"]

    assert numbers == [n for n in range(1, RULING + 1) if history == "played" or n != UNDONE]


def test_filters_look_only_at_what_the_viewer_may_see(campaign):
    def numbers(by="gm", **filters):
        return [act["number"] for act in campaign.acts(by, **filters)]

    assert (numbers(type="note"), numbers("ben", type="note")) == ([6], [])
    assert numbers(type="note", **{"as": "spectator"}) == []
    assert numbers(session=2) == [230, 231]
    assert numbers(character=" MIRA", type="chronicle.take_damage") == [UNDONE]


def test_sessions_have_titles_summaries_and_ranges(campaign):
    first, second = campaign.get("/sessions")["sessions"]

    assert (first["title"], first["summary"], first["first_act"], first["last_act"]) == (
        "The docks",
        "Mira gets wet",
        5,
        229,
    )
    assert (second["number"], second["last_act"], second["ended"]) == (2, None, None)


@pytest.mark.parametrize("history", ["played", "corrected"])
@pytest.mark.parametrize(("span", "end"), [({"session": 1}, 229), ({}, RULING), ({"from": 95, "to": 120}, 120)])
def test_a_replay_ends_in_the_state_at_its_last_act(campaign, history, span, end):
    start, *acts = campaign.lines("/replay", "ana", history=history, **span)

    state = start["state"]
    for act in acts:
        state = jsonpatch.apply_patch(state, act["patch"])

    assert state == campaign.state("ana", at=end, history=history)


def test_one_key_of_the_state_can_be_read(campaign):
    state = campaign.state()

    for key in ("sheets", "debts", "combat", "prompts"):
        assert campaign.get(f"/state/{key}") == state[key]
    assert campaign.get("/state/sheets/Mira") == state["sheets"]["mira"]
    assert problem(campaign.request("GET", "/state/sheets/oren"), 404) == "unknown_name"


def test_rebuild_makes_the_snapshots_again_from_the_log_alone(campaign, service):
    snapshots = f"SELECT number, md5(state) FROM snapshots WHERE game = '{campaign.id}' ORDER BY number"
    before = sql(service, snapshots)
    sql(service, f"UPDATE snapshots SET state = 'ruined' WHERE game = '{campaign.id}'")

    assert campaign.state(at=150)["at"] == 150
    chronicler("rebuild", campaign.id, database_url=service.database_url)

    assert [row.split("|")[0] for row in before] == ["100", "200", "231"]
    assert sql(service, snapshots) == before


def test_sessions_follow_rulings(game):
    game.play("start_session", title="Wrong")
    end = game.play("end_session")["number"]
    game.play("start_session")
    game.play("amend", act=end - 1, command={"type": "start_session", "title": "Right"})
    game.play("undo", acts=[end])

    assert [(one["number"], one["title"], one["last_act"]) for one in game.get("/sessions")["sessions"]] == [
        (1, "Right", None)
    ]
    assert [act["number"] for act in game.acts(session=1, history="corrected")] == [4, 7, 8]
    assert [act["number"] for act in game.acts(session=2)] == [6, 7]


def test_a_filter_on_a_misspelt_type_is_refused_and_a_member_is_no_character(game):
    assert game.request("GET", "/acts?type=roll").json()["nearest"] == "chronicle.roll"
    assert game.acts(character="ana") == []


def test_a_media_type_that_is_refused_is_not_sent(game):
    answer = game.request("GET", "/replay", headers={"Accept": "application/x-ndjson, text/markdown; q=0"})

    assert answer.headers["content-type"] == "application/x-ndjson"
