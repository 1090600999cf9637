"""An application's reports count each act once, however many forks and imports hold it."""

import json

import pytest

from tests.support.service import Game, ok

FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")


def rolls(game, face):
    """One act with three dice of this face, so that a count of faces tells which acts were counted."""
    return game.play("chronicle.roll", character="mira", stat="presence", dice=[face] * 3, accept=True)["number"]


def copy(studio, answer):
    issued = ok(answer)
    return Game(studio.service, issued["id"], {"gm": issued["token"]})


def fork(studio, game, **fields):
    return copy(studio, game.request("POST", "/forks", json=fields))


def imported(studio, game):
    export = game.request("GET", "/export").content
    return copy(studio, studio.service.request("POST", "/v1/imports", studio.key, content=export))


def erase(studio, game):
    ok(studio.service.request("DELETE", f"/v1/games/{game.id}", studio.key))


def counted(studio, game=None):
    """The face of each roll that the report counts. The feed must agree."""
    asked = (game.id, "gm") if game else ()
    (row,) = studio.rows("dice", *asked)
    faces = [face for face, name in enumerate(FACES, 1) for _ in range(row[name] // 3)]
    fed = map(json.loads, studio.request("events", *asked, type="chronicle.rolled").content.splitlines())
    assert sorted(event["data"]["faces"][0] for event in fed) == faces
    return faces


@pytest.fixture
def original(studio):
    game = studio.new_game()
    game.hero()
    return game


def test_forks_and_imports_add_only_their_own_acts(studio, original):
    rolls(original, 1)
    branch, twin = fork(studio, original), imported(studio, original)
    rolls(original, 2)
    rolls(branch, 3)
    rolls(twin, 4)

    assert counted(studio) == [1, 2, 3, 4]
    assert (counted(studio, branch), counted(studio, twin)) == ([1, 3], [1, 4])


def test_shared_acts_still_count_once_when_the_original_is_erased(studio, original):
    first, _, _ = (rolls(original, face) for face in (1, 2, 3))
    short, long = fork(studio, original, at=first), fork(studio, original)
    rolls(original, 4)
    rolls(long, 5)
    last = fork(studio, long)
    assert counted(studio) == [1, 2, 3, 4, 5]

    erase(studio, original)
    assert counted(studio) == [1, 2, 3, 5]
    erase(studio, long)
    assert counted(studio) == [1, 2, 3, 5]
    erase(studio, last)
    assert counted(studio) == counted(studio, short) == [1]


def test_a_forks_ruling_on_an_inherited_act_counts_once_the_act_is_its_own(studio, original):
    first, second = rolls(original, 1), rolls(original, 2)
    branch = fork(studio, original)
    branch.play("undo", acts=[first])
    branch.play("amend", act=second, command=branch.get(f"/acts/{second}")["command"] | {"dice": [6] * 3})

    assert (counted(studio), counted(studio, branch)) == ([1, 2], [6])
    assert sum(row["rulings"] for row in studio.rows("rulings")) == 2
    erase(studio, original)
    assert counted(studio) == [6]


def test_a_game_from_another_application_counts_in_full_however_often_it_is_imported(studio, game):
    game.hero()
    rolls(game, 1)
    imported(studio, game)
    rolls(game, 2)
    imported(studio, game)
    rolls(game, 3)

    assert counted(studio) == [1, 2]


def test_an_application_sees_secrets_and_can_keep_to_one_ruleset(studio, original):
    original.play("chronicle.roll", character="mira", stat="presence", dice=[5] * 3, visibility="blind")
    studio.new_game("valoria").play("start_session")

    assert counted(studio) == [5]
    assert [len(studio.rows(name, ruleset="valoria")) for name in ("dice", "sessions")] == [0, 1]
    assert [len(studio.rows(name, ruleset="chronicle")) for name in ("dice", "sessions")] == [1, 0]
