"""Each report, on games short enough to count by hand."""

from datetime import UTC, datetime, timedelta

import pytest

from service.analytics.reports import REPORTS
from tests.support.service import problem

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


def test_an_unknown_report_names_the_nearest(studio):
    answer = studio.request("fight")

    assert (problem(answer, 404), answer.json()["nearest"]) == ("unknown_report", "fights")


def test_an_application_without_games_has_empty_reports(studio):
    assert [studio.rows(report.name) for report in REPORTS] == [[]] * 7
