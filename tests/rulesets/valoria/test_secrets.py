"""Two games that differ only in a hand look the same to everyone but its owner and the GM."""

import re
from random import Random

import pytest

from events.refusals import Refusal
from events.rulings import Amend
from events.valoria.hands import StartDay
from projections.views import ANY_GM
from service.rules.testing import bot_game
from tests.rulesets.valoria.play import FAIL, Table
from tests.support.marks import rule
from tests.support.rulings import make_random_ruling, random_ruling

OUTSIDERS = ["ben", None]


def duel(card):
    """Mira holds one card, and is asked whether to counter a Club."""
    table = Table(discard_search=True, suit_combos=True)
    mira = table.character("mira", traditions=["clubs", "hearts"], holding=[card])
    table.character("oren", owner="ben")
    table.foe("witch", traditions=["clubs"], holding=["5C"]).casts("5C", target=mira)
    return table


def answer_to(attempt, *arguments, **fields):
    try:
        return attempt(*arguments, **fields)
    except Refusal as refusal:
        return refusal.status, refusal.code, refusal.detail, refusal.extra


def with_other_secret_dice(table):
    seeds = table.position.seeds._replace(secret=b"another secret seed")
    table.position = table.position._replace(seeds=seeds)
    return table


@rule("V19")
def test_only_its_player_and_the_gm_see_a_hand(table):
    table.character("mira", traditions=["hearts"])
    table.does("start_day")

    sheets = {by: table.state(by)["sheets"]["mira"] for by in ("gm", "ana", *OUTSIDERS)}

    assert {sheet["hand_size"] for sheet in sheets.values()} == {5}
    assert [by for by, sheet in sheets.items() if "hand" in sheet or "spells" in sheet] == ["gm", "ana"]


@rule("V19", "V32")
@pytest.mark.parametrize("by", OUTSIDERS)
def test_a_counterspell_window_says_nothing_about_the_hand(by):
    able, unable = duel("2C"), duel("2H")
    assert able.everything_seen("ana") != unable.everything_seen("ana")

    for table in (able, unable):
        table.does("pass_counter", by="ana", character="mira")

    assert able.everything_seen(by) == unable.everything_seen(by)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("valoria.counterspell", {"character": "mira", "card": "2C"}),
        ("valoria.cast", {"character": "mira", "card": "2C", "target": "witch"}),
        ("valoria.imbue_weapon", {"character": "mira", "card": "2C"}),
        ("valoria.search_discards", {"character": "mira", "cards": ["2C", "2H", "Joker"], "fetch": "5C"}),
        ("valoria.move_card", {"character": "mira", "card": "2C", "to": "hand"}),
        ("valoria.attack", {"character": "oren", "target": "mira"}),
        ("answer", {"option": "2_of_clubs"}),
        ("answer", {"option": "2_of_club"}),
        ("answer", {"option": "pass"}),
    ],
)
def test_no_refusal_or_preview_tells_another_player_what_is_held(command, fields):
    def answers(table):
        asked = fields | ({"prompt": table.state()["prompts"][0]["id"]} if command == "answer" else {})
        return answer_to(table.preview, command, "ben", **asked)

    assert answers(duel("2C")) == answers(duel("2H"))


@pytest.mark.parametrize("by", OUTSIDERS)
def test_rulings_over_a_draw_show_no_card(by):
    def seen(table):
        mira = table.character("mira", traditions=["hearts"])
        book = mira.does("give_item", by="gm", item="book_of_embers")
        day = table.does("start_day")
        table.amend(book, item="book_of_grudges")
        moved = mira.does("move_card", by="gm", card=mira.hand[0], to="deck")
        table.amend(moved, card=mira.hand[0])
        table.play("redo", ruling=table.undo(day)["number"])
        return table.everything_seen(by), mira.hand

    (one, hand), (other, other_hand) = seen(Table()), seen(with_other_secret_dice(Table()))

    assert hand != other_hand
    assert one == other


def test_a_random_discard_shows_the_card_and_not_its_place_in_the_hand(table):
    mira = table.character("mira", traditions=["hearts"], holding=["Joker", "2H", "3H"])

    cast = mira.casts("Joker", FAIL, spell="4H", wild=2)

    assert len(mira.discards) == 2
    assert [draw for draw in table.acts("ben")[cast.number - 1]["draws"] if draw["choice"]] == []


def test_a_former_owner_is_not_shown_the_cards_that_a_ruling_redraws(table):
    mira = table.character("mira", traditions=["hearts"])
    book = mira.does("give_item", by="gm", item="book_of_embers")
    table.does("start_day")
    mira.does("edit_sheet", by="gm", owner="ben")

    table.amend(book, item="book_of_grudges")

    assert "of_spades" not in str([table.acts("ana")[-1], table.state("ana")])
    assert "of_spades" in str(table.state("ben"))


def twin_bot_games(seed):
    """The bot's campaign with rulings, played twice over. Only the cards of one caster, who never plays any, differ."""
    tables, rng = [Table(seed), Table(seed)], Random(seed)
    for table, card in zip(tables, ("2C", "2D"), strict=True):
        table.character("sphinx", owner="cai", traditions=["clubs", "diamonds"], holding=[card])
    arrived = tables[0].head
    while tables[0].head < 250:
        first = tables[0]
        rulings = [("gm", random_ruling(first, rng, 30))] if first.head > arrived + 30 and rng.random() < 0.08 else []
        for member, command in (*rulings, *first.ruleset.bot(first.table, rng, True)):
            if (kept := without_the_sphinxs_cards(first, command)) and played_in_both(tables, kept, member):
                break
    return tables


def without_the_sphinxs_cards(table, command):
    if isinstance(command, StartDay):
        others = tuple(id for id in table.table.sheets if id != "sphinx")
        return StartDay(others)
    inner = command.command if isinstance(command, Amend) else command
    shows = isinstance(inner, StartDay) or any(
        getattr(inner, name, None) is not None for name in ("card", "cards", "traditions")
    )
    return None if shows and "sphinx" in str(inner) else command


def played_in_both(tables, command, member):
    answers = [answer_to(table.apply, command, member) for table in tables]
    refusals = [answer if isinstance(answer, tuple) else None for answer in answers]
    assert refusals[0] == refusals[1]
    return refusals[0] is None


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_leaves_no_trace_in_a_campaign_with_rulings(seed):
    one, other = twin_bot_games(seed)

    assert any(
        prompt.kind == "counterspell" for step in one.steps for prompt in one.projection.prompts(step.after, ANY_GM)
    )
    assert one.state("cai") != other.state("cai")
    for by in OUTSIDERS:
        assert one.everything_seen(by) == other.everything_seen(by)


@pytest.mark.parametrize("seed", range(2))
def test_no_draw_of_a_campaign_reaches_a_spectator(seed):
    game, rng = bot_game("valoria", seed, 60), Random(seed)
    while game.head < 400:
        make_random_ruling(game, rng) if rng.random() < 0.05 else game.bot_move(rng)

    drawn = 0
    for act in game.acts(by=None):
        events = [*act["events"]]
        events += [
            one for event in act["events"] for revision in event.get("revisions", ()) for one in revision["events"]
        ]
        for event in events:
            if event["type"] == "valoria.cards_drawn":
                drawn += event["count"]
                assert event["cards"] is None
        assert not any(draw["choice"] for draw in act["draws"])
        assert not any(
            re.search(r"/(hand|spells)(/|$)", step["path"]) for step in act["patch"] if "sheets" in step["path"]
        )
    assert drawn > 20
