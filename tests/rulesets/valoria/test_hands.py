import pytest

from events.valoria.words import DECK, JOKERS, SUIT_OF
from service.rules.testing import refused
from tests.rulesets.valoria.play import FAIL, Table
from tests.support.marks import rule


def suits(cards):
    return {SUIT_OF[card] for card in cards if card not in JOKERS}


@rule("V19", "V21")
@pytest.mark.parametrize(("held", "cards"), [("own", 15), ("any", 54)])
def test_each_caster_has_a_whole_deck_of_their_own(held, cards):
    table = Table(cards_per_day=54, single_tradition_suits=held)
    mira, oren = (table.character(id, traditions=["spades"]) for id in ("mira", "oren"))

    table.does("start_day")

    assert mira.hand == oren.hand
    assert len(set(mira.hand)) == cards
    assert set(JOKERS) <= set(mira.hand) <= set(DECK)


@rule("V20")
def test_without_a_tradition_there_is_no_deck(table):
    mira, oren = table.character("mira"), table.character("oren", traditions=["clubs"])
    table.does("start_day")

    oren.does("edit_sheet", by="gm", traditions=[])

    assert (mira.hand, oren.hand) == ([], [])
    with refused("no_tradition"):
        mira.does("cast", card="2H")


@rule("V21", "V22")
def test_a_new_day_reshuffles_everything_and_deals_five_of_the_casters_suit(table):
    mira = table.character("mira", magic=1, traditions=["hearts"], holding=["2H", "3H"])
    assert mira.casts("2H", FAIL).pools == [4]
    with refused("gm_only"):
        table.does("start_day", by="ana")

    table.does("start_day")

    assert (mira.hand_size, len(mira.hand), suits(mira.hand), mira.discards) == (5, 5, {"hearts"}, [])


@rule("V22")
def test_a_newcomer_is_dealt_in_without_a_day_passing_for_the_others(table):
    mira = table.character("mira", traditions=["hearts"])
    table.does("start_day")
    oren, hand = table.character("oren", traditions=["clubs"]), mira.hand
    assert oren.hand == []

    table.does("start_day", characters=["Oren"])

    assert (table.state()["day"], mira.hand, oren.hand_size) == (1, hand, 5)


@rule("V22", "V29", "V31")
@pytest.mark.parametrize(("books", "cards"), [([], 4), (["book_of_embers"], 5), (["book_of_grudges"], 4)])
def test_case_14_a_dual_caster_draws_one_fewer_and_only_from_two_suits(books, cards):
    table = Table(single_tradition_suits="any")
    mira = table.character("mira", traditions=["hearts", "clubs"], items=books)

    table.does("start_day")

    assert mira.hand_size == cards
    assert suits(mira.hand) <= {"hearts", "clubs"}


@rule("V29")
def test_case_14_the_primary_tradition_adds_a_die_even_to_a_joker(table):
    mira = table.character("mira", magic=1, traditions=["hearts", "clubs"], holding=["2H", "2C", "Joker"])
    plays = ({"card": "2H"}, {"card": "2C"}, {"card": "Joker", "spell": "9H"}, {"card": "Joker", "spell": "9S"})

    assert [mira.pool("cast", target=mira, **play) for play in plays] == [5, 4, 5, 4]


@rule("V31")
def test_spellbooks_stack_open_a_suit_and_wait_for_the_next_draw(table):
    mira = table.character("mira", traditions=["hearts"], items=["book_of_grudges"])
    table.does("start_day")
    mira.does("give_item", by="gm", item="book_of_grudges")
    assert mira.hand_size == 6

    table.does("start_day")

    assert (mira.hand_size, [SUIT_OF.get(card) for card in mira.hand].count("spades")) == (7, 2)


@pytest.fixture
def searcher():
    table = Table(discard_search=True)
    mira = table.character("mira", traditions=["hearts", "clubs"], holding=["9H", "9C", "Joker", "8H", "AH"])
    mira.casts("AH", FAIL)
    return mira


@rule("V28")
def test_case_19_three_of_a_kind_buy_back_a_discard(searcher):
    search = searcher.does("search_discards", cards=["9H", "9C", "Joker"], fetch="Ace of Hearts")

    assert searcher.hand == ["8_of_hearts", "ace_of_hearts"]
    assert (len(searcher.discards), search.all("wild_magic_rolled")) == (3, [])


@rule("V28")
@pytest.mark.parametrize(
    ("cards", "fetch", "code"),
    [
        (["9H", "9C", "Joker"], "9H", "card_not_discarded"),
        (["9H", "8H", "Joker"], "AH", "not_three_of_a_kind"),
        (["9H", "9H", "9C"], "AH", "card_named_twice"),
        (["9H", "9C", "9S"], "AH", "card_not_held"),
        (["9H", "9C", "Joker"], "2S", "cannot_hold_suit"),
    ],
)
def test_case_19_a_refused_search_leaves_the_hand_alone(searcher, cards, fetch, code):
    searcher.does("move_card", by="gm", card="2S", to="discards")

    with refused(code):
        searcher.does("search_discards", cards=cards, fetch=fetch)
    assert searcher.hand_size == 4


@rule("V28")
def test_a_search_is_a_house_rule_and_the_minor_action(searcher):
    table, search = searcher.table, {"cards": ["9H", "9C", "Joker"], "fetch": "AH"}
    table.fight(searcher)
    searcher.casts("8H", quick=True)

    with refused("minor_action_used"):
        searcher.does("search_discards", **search)
    table.play("change_settings", settings={"discard_search": False})
    with refused("house_rule_off"):
        searcher.does("search_discards", **search)


@rule("V19")
def test_a_ruling_keeps_every_card_that_can_still_be_drawn(table):
    setting = table.play("change_settings", settings={"cards_per_day": 5})["number"]
    mira = table.character("mira", traditions=["hearts"])
    table.does("start_day")
    hand = set(mira.hand)
    table.play("rotate_seeds")

    def with_cards_per_day(cards):
        table.play("amend", act=setting, command={"type": "change_settings", "settings": {"cards_per_day": cards}})
        return set(mira.hand)

    larger = with_cards_per_day(7)
    assert with_cards_per_day(3) < hand < larger
    assert (with_cards_per_day(5), with_cards_per_day(7)) == (hand, larger)


@rule("V19")
def test_undoing_a_cast_returns_the_card_and_undoing_its_draw_names_the_cast(table):
    mira = table.character("mira", traditions=["hearts"])
    day = table.does("start_day")
    hand = mira.hand
    first, second = mira.casts(hand[0]), mira.casts(hand[1])

    table.undo(first)
    assert (mira.hand, mira.discards) == ([hand[0], *hand[2:]], [hand[1]])

    with refused("ruling_breaks_acts") as refusal:
        table.undo(day)
    assert [(one.act, one.code) for one in refusal.value.extra["broken"]] == [(second.number, "card_not_held")]
    table.undo(day, cascade=True)
    assert (mira.hand, mira.discards) == ([], [])
