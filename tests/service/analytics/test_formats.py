"""CSV, long answers, and the recipes in docs/analytics.md."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from api.http.responses import StreamedResponse
from api.http.rows import MOST_IN_MEMORY, Spool
from service.analytics.reports import REPORTS
from service.analytics.rows import FightRow
from service.rules.testing import bot_game

PAGE = Path(__file__).parents[3] / "docs" / "analytics.md"


def read_csv(answer):
    assert answer.headers["content-type"] == "text/csv; charset=utf-8", answer.text
    return list(csv.DictReader(io.StringIO(answer.text, newline="")))


def recipe(library):
    (code,) = [
        code for code in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.S) if f"import {library}" in code
    ]
    names = {}
    exec(code, names)
    return names


async def test_csv_says_what_json_says(studio):
    await studio.store(bot_game("chronicle", seed=6, acts=150))

    for report in REPORTS:
        written = [
            {name: str("" if value is None else value) for name, value in row.items()}
            for row in studio.rows(report.name)
        ]
        assert read_csv(studio.request(report.name, headers={"Accept": "text/csv"})) == written
    fed = [json.loads(line)["data"] for line in studio.request("events").content.splitlines()]
    assert [json.loads(row["data"]) for row in read_csv(studio.request("events", format="csv"))] == fed


def test_text_in_a_csv_never_becomes_a_formula(game):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\N{FULLWIDTH EQUALS SIGN}1"]
    harmless = 'Šakal, "the"\n=Grey'
    game.hero()
    for index, name in enumerate([*names, harmless]):
        game.play("chronicle.add_enemy", id=f"enemy-{index}", name=name, hp=1, damage=1)
    game.play("chronicle.start_fight")

    rows = read_csv(game.request("GET", "/analytics/fights", params={"format": "csv"}))

    assert {row["enemy"] for row in rows} == {harmless, *(f"'{name}" for name in names)}


async def test_a_long_report_flows_from_a_file():
    spool, row = Spool(FightRow, as_csv=False), FightRow("chronicle", "G" * 1000, *range(7))
    for _ in range(MOST_IN_MEMORY // 1000):
        spool.add(row)

    answer = spool.answer("fights")

    assert isinstance(answer, StreamedResponse)
    assert len(json.loads(b"".join([chunk async for chunk in answer.chunks]))["rows"]) == MOST_IN_MEMORY // 1000


@pytest.fixture
async def campaigns(studio, monkeypatch, tmp_path):
    games = [bot_game("chronicle", seed, acts=100, thorough=False) for seed in (7, 8)]
    for offline in [*games, bot_game("valoria", 9, acts=30)]:
        await studio.store(offline)
    monkeypatch.setenv("CHRONICLER_URL", studio.service.url)
    monkeypatch.setenv("CHRONICLER_API_KEY", studio.key)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)
    return [event for game in games for act in game.acts() for event in act["events"]]


def test_the_duckdb_recipe_counts_the_rolls_of_each_stat(campaigns):
    stats = [event["stat"] for event in campaigns if event["type"] == "chronicle.rolled"]

    rows = recipe("duckdb")["by_stat"].fetchall()

    assert {stat: rolls for stat, rolls, *_ in rows} == {stat: stats.count(stat) for stat in stats} != {}


def test_the_pandas_recipe_sets_each_outcome_beside_how_the_dice_fell(campaigns):
    outcomes = [(one["rolled"], one["outcome"]) for one in campaigns if one["type"] == "chronicle.roll_settled"]

    table = recipe("pandas")["turned"]

    counts = {pair: count for pair, count in table.stack().items() if count}
    assert counts == {pair: outcomes.count(pair) for pair in outcomes if pair[1]} != {}


def test_the_feed_refuses_a_type_that_no_ruleset_has(studio):
    game = studio.new_game()

    misspelt, foreign = (
        game.request("GET", "/analytics/events", params={"type": kind}) for kind in ("roll_settled", "valoria.rolled")
    )

    assert (misspelt.status_code, misspelt.json()["nearest"]) == (422, "chronicle.roll_settled")
    assert (foreign.status_code, foreign.text) == (200, "")
