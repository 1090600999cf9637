"""Each report, on games short enough to count by hand."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from service.analytics.reports import REPORTS
from tests.support.service import ok, problem

GOBLIN = {"name": "Goblin", "hp": 2, "armour": 0, "damage": 3}


@pytest.fixture
def game(game):
    game.hero()
    game.hero(id="oren", name="Oren Vale", owner="ben")
    return game


def roll(game, dice, by="ana", character="mira", **fields):
    """Presence has no points, so its pool is three dice."""
    return game.play("chronicle.roll", by, character=character, stat="presence", dice=dice, **{"accept": True} | fields)


def table(game, report, *columns, **params):
    return [tuple(row[name] for name in columns) for row in game.get(f"/analytics/{report}", **params)["rows"]]


def test_dice_are_counted_by_who_played_the_act_and_by_source(game):
    roll(game, [6, 6, 3])
    roll(game, [1, 6, 3], by="gm")
    roll(game, None)

    assert table(game, "dice", "member", "source", "dice", "verdict") == [
        ("ana", "entered", 3, "too_few"),
        ("ana", "server", 3, "too_few"),
        ("gm", "entered", 3, "too_few"),
    ]
    assert table(game, "dice", "ones", "sixes", "chi_square")[0] == (0, 2, pytest.approx(7))


def test_loaded_dice_are_called_suspicious(game):
    for _ in range(10):
        roll(game, [6, 6, 3])

    assert table(game, "dice", "dice", "verdict") == [(30, "suspicious")]


def test_a_report_follows_each_ruling(game):
    first, second = roll(game, [1, 1, 3])["number"], roll(game, [2, 2, 3])["number"]
    faces = ("dice", "ones", "twos", "sixes")
    assert table(game, "dice", *faces) == [(6, 2, 2, 0)]

    undo = game.play("undo", acts=[first])
    assert table(game, "dice", *faces) == [(3, 0, 2, 0)]
    game.play("amend", act=second, command=game.get(f"/acts/{second}")["command"] | {"dice": [6, 2, 3]})
    assert table(game, "dice", *faces) == [(3, 0, 1, 1)]
    game.play("redo", ruling=undo["number"])
    assert table(game, "dice", *faces) == [(6, 2, 1, 1)]


def test_outcomes_stand_beside_their_odds_as_the_dice_fell_and_as_they_ended(game):
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    game.play("chronicle.spend_luck", "ana", roll=roll(game, [1, 1, 3], accept=False)["number"])
    roll(game, [6, 5, 3])
    roll(game, [2, 1, 3])

    assert table(game, "outcomes", "pool", "difficulty", "outcome", "rolls", "observed", "final", "odds") == [
        (3, "standard", "success", 3, 1, 1, pytest.approx(7 / 27)),
        (3, "standard", "partial", 3, 0, 1, pytest.approx(12 / 27)),
        (3, "standard", "miss", 3, 2, 1, pytest.approx(8 / 27)),
    ]
    assert table(game, "outcomes", "expected", "observed_share")[0] == pytest.approx((7 / 9, 1 / 3))
    assert table(game, "outcomes", "rolls", kind="attack") == []


def test_resources_show_luck_gained_spent_and_lost_to_the_cap(game):
    for _ in range(4):
        roll(game, [1, 1, 3])
    game.play("chronicle.spend_luck", "ana", roll=roll(game, [5, 1, 3], accept=False)["number"])

    assert table(game, "resources", "resource", "cause", "times", "gained", "spent", "lost") == [
        ("luck", "extra_success", 1, 0, 1, 0),
        ("luck", "miss", 4, 3, 0, 1),
    ]


def test_debts_show_who_paid(game):
    cast = game.play("chronicle.cast", "ana", character="mira", link="sight", dice=[6, 5, 1, 1], accept=True)
    game.play("chronicle.defer_price", "ana", roll=cast["number"])
    (debt,) = game.state()["debts"]
    game.play("chronicle.call_debt", debt=debt["id"], payer="oren")

    assert table(game, "debts", "character", "change", "payer", "times", "weight") == [
        ("mira", "deferred", None, 1, debt["weight"]),
        ("mira", "called", "oren", 1, debt["weight"]),
    ]
    assert table(game, "debts", "change", character="oren") == [("called",)]


def test_fights_are_summed_by_enemy(game):
    game.play("chronicle.add_enemy", id="first", **GOBLIN)
    game.play("chronicle.add_enemy", id="second", **GOBLIN)
    game.play(
        "chronicle.give_item", character="mira", item={"kind": "weapon", "name": "Wit", "damage": 5, "stat": "presence"}
    )
    game.play("chronicle.edit_sheet", character="oren", hp=3)
    game.play("chronicle.start_fight")
    game.play("chronicle.attack", "ana", character="mira", enemy="first", dice=[6, 6, 3], accept=True)
    game.play("chronicle.end_round")
    game.play("chronicle.hit", character="oren", damage=3, enemy="second")
    game.play("chronicle.defend", "ben", character="oren", stat="will", dice=[1, 1, 1, 1], accept=True)
    game.play("chronicle.end_fight")

    columns = ("enemy", "fights", "met", "defeated", "rounds", "damage_to_enemy", "damage_to_heroes", "heroes_down")
    assert table(game, "fights", *columns) == [("Goblin", 1, 2, 1, 2, 2, 3, 1)]
    assert table(game, "fights", *columns, character="oren") == [("Goblin", 1, 1, 0, 2, 0, 3, 1)]


def test_sessions_give_each_members_share(game):
    started = game.play("start_session")
    roll(game, [6, 6, 3])
    roll(game, [6, 6, 3], "ben", "oren")
    ended = game.play("end_session")
    roll(game, [6, 6, 3])

    assert table(game, "sessions", "session", "member", "acts", "session_acts", "share") == [
        (1, "ana", 1, 4, 0.25),
        (1, "ben", 1, 4, 0.25),
        (1, "gm", 2, 4, 0.5),
    ]
    times = table(game, "sessions", "started", "ended")[0]
    assert [*map(datetime.fromisoformat, times)] == [datetime.fromisoformat(act["time"]) for act in (started, ended)]


def test_rulings_show_what_was_corrected_and_by_whom(game):
    game.play("undo", "ana", acts=[game.play("note", "ana", text="Oops")["number"]])
    game.play("undo", acts=[roll(game, [6, 6, 3])["number"], roll(game, [5, 5, 3])["number"]])
    game.play("rewind", to=game.play("note", text="Wrong room")["number"] - 1)

    assert table(game, "rulings", "member", "ruling", "command", "rulings", "undone") == [
        ("ana", "undo", "note", 1, 1),
        ("gm", "rewind", None, 1, 1),
        ("gm", "undo", "chronicle.roll", 1, 2),
    ]


def test_filters_narrow_a_report(game):
    early = roll(game, [1, 1, 3])["time"]
    game.play("start_session")
    game.get("/analytics/dice")
    late = roll(game, [2, 2, 3], "ben", "oren")["time"]
    day = datetime.fromisoformat(early).date()

    def members(**params):
        return [member for (member,) in table(game, "dice", "member", **params)]

    assert members(session=1) == members(character=" OREN vale") == members(since=late) == ["ben"]
    assert members(character="mira") == members(until=early) == ["ana"]
    assert members(since=day, until=datetime.now(UTC).date()) == members(ruleset="chronicle") == ["ana", "ben"]
    assert members(since="0001-01-01", until="9999-12-31") == ["ana", "ben"]
    assert members(until=day - timedelta(1)) == members(ruleset="valoria") == members(session=2) == []


@pytest.mark.parametrize(
    "params",
    [
        {"since": "last week"},
        {"until": "0001-01-01T00:00:00+14:00"},
        {"since": "2026-03-02", "until": "2026-03-01"},
        {"ruleset": "chronicel"},
        {"session": 0},
        {"format": "xlsx"},
    ],
)
def test_a_filter_that_makes_no_sense_is_refused(studio, params):
    for name in ("dice", "events"):
        assert problem(studio.request(name, **params), 422) == "invalid_field"


@pytest.mark.parametrize("of_game", [False, True])
def test_an_unknown_report_is_refused_as_that_whatever_its_query(studio, of_game):
    answer = studio.request("magik", studio.new_game().id if of_game else None, format="csv", sides=8)

    assert (problem(answer, 404), answer.json()["nearest"]) == ("unknown_report", "magic")


def test_an_unknown_report_names_the_nearest(studio):
    answer = studio.request("fight")

    assert (problem(answer, 404), answer.json()["nearest"]) == ("unknown_report", "fights")


def test_an_application_without_games_has_empty_reports(studio):
    assert [studio.rows(report.name) for report in REPORTS] == [[]] * 8


def test_dice_are_tested_by_their_number_of_sides(game):
    roll(game, [6, 6, 3])
    six_sided = game.get("/analytics/dice")
    game.play("roll_dice", "ana", expression="20d4+d20", dice=[4] * 20 + [19])
    game.play("roll_dice", "ben", expression="20d4", dice=[1, 2, 3, 4] * 5, visibility="blind")

    assert game.get("/analytics/dice") == game.get("/analytics/dice", sides=6) == six_sided
    assert table(game, "dice", "member", "sides", "counts", "sixes", "chi_square", "verdict", sides=4) == [
        ("ana", 4, "0 0 0 20", 0, 60, "suspicious"),
        ("ben", 4, "5 5 5 5", 0, 0, "fair"),
    ]
    assert table(game, "dice", "member", sides=4, **{"as": "ben"}) == [("ana",)]
    assert table(game, "dice", "dice", "verdict", sides=20) == [(1, "too_few")]
    assert problem(game.request("GET", "/analytics/dice", params={"sides": 1}), 422) == "invalid_field"


def feed(game, **params):
    return [json.loads(line) for line in game.request("GET", "/analytics/events", params=params).content.splitlines()]


def test_reports_give_a_members_present_name(game):
    game.play("start_session")
    roll(game, [6, 6, 3])
    game.play("roll_dice", "ana", expression="d20")
    game.play("undo", "ana", acts=[game.play("note", "ana", text="Oops")["number"]])

    for name in ("Ana Reyes", "Ana R.", None):
        ok(game.request("PATCH", "/members/ana", json={"name": name}))
        asked = (("dice", {}), ("dice", {"sides": 20}), ("sessions", {}), ("rulings", {}))
        for rows in (feed(game), *(game.get(f"/analytics/{report}", **params)["rows"] for report, params in asked)):
            assert {row["member_name"] for row in rows if row["member"] == "ana"} == {name}


def test_a_filter_by_character_keeps_the_rulings_on_their_acts(game):
    def about(character, viewer="gm"):
        params = {"character": character, "as": viewer}
        rulings = table(game, "rulings", "ruling", "rulings", **params)
        assert sum(count for _, count in rulings) == len(feed(game, type="ruled", **params))
        return [ruling for ruling, count in rulings for _ in range(count)]

    game.play("undo", acts=[roll(game, [6, 6, 3])["number"], roll(game, [6, 6, 3], "ben", "oren")["number"]])
    for visibility in ("blind", "private"):
        game.play("undo", acts=[roll(game, [6, 6, 3], visibility=visibility)["number"]])
    moved = roll(game, [6, 6, 3], "gm")
    game.play("amend", act=moved["number"], command=moved["command"] | {"character": "oren"})
    game.play("rewind", to=roll(game, [6, 6, 3], "ben", "oren")["number"] - 1)
    game.play("redo", ruling=game.play("undo", acts=[roll(game, [6, 6, 3], "ben", "oren")["number"]])["number"])

    assert about("Mira") == ["amend", "undo", "undo", "undo"]
    assert about("Mira", "ana") == ["amend", "undo", "undo"]
    assert about("Mira", "ben") == ["amend", "undo"]
    assert about("oren") == about("oren", "ana") == ["amend", "redo", "rewind", "undo"]


def test_the_largest_dice_have_a_count_for_each_face(game):
    game.play("roll_dice", "ana", expression="2d10000", dice=[1, 10_000])

    assert table(game, "dice", "counts", "verdict", sides=10_000) == [(f"1 {'0 ' * 9998}1", "too_few")]


def test_an_inserted_roll_counts_as_the_gms_and_its_own_characters(game):
    later = roll(game, [6, 6, 3])["number"]
    forgotten = {"type": "chronicle.roll", "character": "oren", "stat": "presence", "dice": [1, 2, 3], "accept": True}
    ruling = game.play("insert", before=later, command=forgotten)["number"]

    assert table(game, "dice", "member", "sixes") == [("ana", 2), ("gm", 0)]
    assert table(game, "dice", "member", character="oren") == [("gm",)]
    assert [(row["act"], row["member"]) for row in feed(game, type="chronicle.rolled")] == [
        (later, "gm"),
        (later, "ana"),
    ]
    assert table(game, "rulings", "ruling", "command", "restored", character="oren") == [
        ("insert", "chronicle.roll", 0)
    ]
    assert table(game, "rulings", "ruling", character="mira") == []

    game.play("redo", ruling=ruling)
    assert table(game, "rulings", "ruling", "undone", character="oren") == [("redo", 2)]
    assert table(game, "rulings", "ruling", character="mira") == []
