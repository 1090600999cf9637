"""A transcript reads well, and whatever people wrote in it stays their words."""

from random import Random

import pytest
from markdown_it import MarkdownIt

from projections.showing.markdown import lines_of
from projections.showing.transcript import Transcript
from service.engine.accounts import all_accounted
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame
from service.rules.testing.offline import run
from tests.support.exports import eventful_game

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [*"\\`*_[]()<>!#~|&-+=:.$ \t\n\ra1é", "**", "~~", "```", "\n\n", "    ", "1. ", "&amp;", "<b>", "---", "://"]


def transcript(game, by="gm", history="corrected", names=None):
    async def write():
        writer = Transcript(game.projection, game.viewer(by), names or {"gm": "Greta", "ana": "Ana Lima"})
        steps = getattr(game.history, history)(game.projection.blank, game.head, game.head)
        steps = all_accounted(game.history, steps) if history == "played" else steps
        opening = writer.opening("A test", game.ruleset.name, game.table, corrected=history == "corrected")
        return opening + "".join([writer.passage(step) async for step in steps])

    return run(write())


def structure(markdown):
    tokens = [one for block in MARKDOWN.parse(markdown) for one in (block, *(block.children or ()))]
    return [token.type for token in tokens if token.type not in ("text", "hardbreak", "s_open", "s_close")]


@pytest.fixture
def evening():
    game = OfflineGame("chronicle", players=["ana"])
    game.play("start_session", title="The Salt Stair")
    game.play("note", "ana", text="Wrong table.\n\nSorry!")
    game.play("note", text="The tide is out")
    game.play("note", text="It is a trap", visibility="blind")
    game.play("undo", acts=[4], reason="Meant for another game")
    game.play("amend", act=5, command={"type": "note", "text": "The tide is in"})
    game.play("end_session", summary="Nobody drowned")
    game.play("note", "ana", text="Same time next week?")
    return game


def blocks(markdown):
    return [block for block in markdown.strip().split("\n\n") if not block[1].isdigit() or block[0] != "*"]


def test_the_corrected_transcript_tells_the_story_as_it_stands(evening):
    assert blocks(transcript(evening)) == [
        "# A test",
        "*A game of Chronicle, with every ruling applied. It shows what the GM may see.*",
        "Run by Greta for Ana Lima.",
        '`1` "A test" begins. Greta joins as a GM.',
        "`2` Ana Lima joins as a player.",
        "## Session 1: The Salt Stair",
        "> `5` **Greta**: The tide is in *(amended in act 8)*",
        "> `6` **Greta** (blind): It is a trap",
        "> `7` **Ruling.** Greta undoes act 4: Meant for another game.",
        "> `8` **Ruling.** Greta amends act 5.",
        "`9` Session 1 ends. Nobody drowned.",
        "## Between sessions",
        "> `10` **Ana Lima**: Same time next week?",
    ]


def test_the_played_transcript_strikes_through_what_was_undone(evening):
    played = blocks(transcript(evening, None, "played"))

    assert played[6:9] == [
        "> `4` **Ana Lima**: ~~Wrong table.~~  \n> ~~Sorry!~~ *(undone in act 7)*",
        "> `5` **Greta**: The tide is out *(amended in act 8)*",
        "`6` Something happens in secret.",
    ]


def test_any_text_comes_out_of_a_markdown_reader_as_it_went_in():
    rng = Random(0)
    for _ in range(1500):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 12)))
        wanted = [line.strip() for line in text.replace("\t", " ").splitlines() if line.strip()]

        blocks = MARKDOWN.parse("  \n".join(lines_of(text)))

        assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"] * bool(wanted), text
        tokens = blocks[1].children if wanted else []
        assert [(one.type, one.content) for one in tokens if one.type != "hardbreak"] == [("text", w) for w in wanted]


@pytest.mark.parametrize("history", ["played", "corrected"])
def test_no_name_title_note_or_reason_changes_the_shape_of_the_document(history):
    def shape(words):
        game = OfflineGame("chronicle", players=["ana"])
        game.play("start_session", title=words)
        game.play("note", "ana", text=words)
        game.play("chronicle.add_enemy", id="eel", name=words, hp=5, armour=0, damage=2)
        game.play("undo", acts=[4, 5], reason=words)
        game.play("end_session", summary=words)
        return structure(transcript(game, history=history, names={"gm": words, "ana": words}))

    assert shape("**x** <img src=x>\n\n# y\n- [a](b) ![c](d) `e`\n===\n~~ \\") == shape("plain")


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_player_reads_their_own_secrets_and_no_others(ruleset):
    game = eventful_game(ruleset)
    gm, ana, ben = (transcript(game, by, "played") for by in ("gm", "ana", "ben"))

    assert ["I pocket the key" in one for one in (gm, ana, ben)] == [True, True, False]
    assert ["The key is cursed" in one for one in (gm, ana, ben)] == [True, False, False]


def test_an_insertion_is_a_passage_of_its_own_before_its_act(evening):
    evening.play("insert", before=10, command={"type": "note", "text": "The inn closes"})

    assert blocks(transcript(evening))[-3:-1] == [
        "> `10` **Greta**: The inn closes *(inserted in act 11)*",
        "> `10` **Ana Lima**: Same time next week?",
    ]


def test_a_ruling_has_a_line_for_each_thing_that_it_tells(evening):
    assert "> `7` **Ruling.** Greta undoes act 4: Meant for another game.  \n> In all, 1 act is retracted." in blocks(
        transcript(evening, history="played")
    )


def test_the_corrected_transcript_says_why_a_ruling_that_was_taken_back_is_missing(evening):
    evening.play("redo", ruling=8)

    assert blocks(transcript(evening))[-1] == (
        "> `11` **Ruling.** Greta takes back the ruling in act 8. *(so act 8 is left out here)*"
    )
    assert "left out" not in transcript(evening, history="played")
