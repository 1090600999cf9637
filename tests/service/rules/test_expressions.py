from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from events.refusals import Malformed
from service.rules.dice import Dice, Seeds
from service.rules.dice_rolls import rolled_as
from service.rules.expressions.bounds import bounds
from service.rules.expressions.entering import lay_out
from service.rules.expressions.odds import odds
from service.rules.expressions.parsing import parse
from service.rules.expressions.rolling import roll
from service.rules.testing import refused


def total(text, faces=(), values=None):
    left = list(faces)
    rolled = roll(parse(text, values), lambda label, count, sides: [left.pop(0) for _ in range(count)])
    assert not left
    return rolled.total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2D8+1", [8, 7], 16),
        ("3d6 - 1d4 + 10", [1, 2, 3, 4], 12),
        ("5 + 1d6", [2], 7),
        ("-1d4+2", [3], -1),
        ("3*6", [], 18),
        ("2+3*(d4-1)/2", [4], 6),
        ("(1-d6)/2", [4], -2),
        ("d20+-2", [10], 8),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("4d6k3", [1, 5, 3, 4], 12),
        ("2d20KL", [17, 4], 4),
        ("3d6dh", [6, 2, 3], 5),
        ("3d6dl2", [6, 2, 3], 6),
        ("2d6ro<=2", [2, 5, 1], 6),
        ("2d6!", [6, 1, 6, 2], 15),
        ("5d10>=8", [8, 7, 10, 1, 2], 2),
        ("2d6>=5kh2!ro1", [1, 5, 6, 6, 2], 2),
        ("d2!+198d1", [2, 2, *[1] * 198], 202),
    ],
)
def test_an_expression_comes_to_what_its_faces_give(text, faces, expected):
    assert total(text, faces) == expected


@pytest.mark.parametrize(
    "label",
    [
        *("disarm the trap", "advance", "2nd attack", "Šakal's d6", "attack #2", "# adv", "#k3", "#-1"),
        *("drop the sword", "drop the highest guard", "press the advantage", "keep watch", "hit-and-run"),
        *("half-dead", "sword + board", "climb 30 feet", "# sword +1 with advantage"),
    ],
)
def test_a_label_holds_no_dice(label):
    parsed = parse(f"1d20+2 {label}")

    assert (parsed.text, parsed.label) == ("1d20+2", label.removeprefix("#").strip())


def test_a_name_goes_to_its_term_or_to_those_in_its_brackets():
    assert parse("d4 + (d6[Fire] + d8) [cold] + 2[str]").names == (None, "Fire", "cold")


# The caret marks the place that the refusal points at.
@pytest.mark.parametrize(
    "marked",
    [
        *("^", "^fire", "d^", "2d^ 6", "2 ^d6", "d^0", "^0d6", "d^10001", "^201d6", "100d6+^101d6", "d6+^", "1^.5"),
        *("5d10^>7", "d6^r1", "d6^ro", "d20+5^>=15", "d20 ^>=15", "(2d6)^>=5", "d6!^!", "4d6kh3^dl1", "4d6^d1"),
        *("d20 ^adv", "d20 ^DIS # x", "4d6 ^k3", "2d20 ^kh", "2d6 ^1d4", "d6 ^!", "d6^fire", "d20 - ^the trap"),
        *("d6/^0", "d6/^d4", "d6/^2d4", "d6/^(2)", "d6/^-2", "^(d6", "d6^)", "2^(d6)", "d6^[fire", "d6^[ ]"),
        *("d6[a]^kh", "d6+^@dex", "d^\N{ARABIC-INDIC DIGIT SIX}", "^9999999999", "d10000*d10000^*d10000*0"),
        *("(" * 200 + "^", "1+" * 100 + "^1"),
    ],
)
def test_what_cannot_be_read_is_refused_at_its_place(marked):
    with refused("invalid_field", 422) as refusal:
        parse(marked.replace("^", ""))

    assert refusal.value.extra == {"field": "expression", "position": marked.index("^")}


@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        ("2d6 + 3 ^fire + 1d4 cold", "`[fire]`"),
        ("d8+@dex ^slashing + 2d6 sneak attack", "`[slashing]`"),
        *((f"d8 ^cold iron{more}", "`[cold iron]`") for more in ("-2", " * (d4)", "/2", " + @dex", " + DEX", "+dF")),
        *((f"d20 {wish}", "`2d20kh`") for wish in ("^advantage", "^Disadvantage", "stealth ^with advantage")),
        *((f"4d6 ^{wish}", "`4d6dl`") for wish in ("drop lowest", "drop the lowest", "keep highest 3", "keep 3")),
        ("2d6 ^reroll ones", "`ro1`"),
        ("d20+^dex", "`@dex`"),
        ("d20+^str", "`@str`"),
        ("4d6^d1", "`4d6dl1`"),
        ("4d6 ^d8", "between them"),
    ],
)
def test_words_that_were_meant_for_the_dice_are_refused_with_what_to_write(marked, advice):
    with refused("invalid_field", 422) as refusal:
        parse(marked.replace("^", ""), {"dex": 3})

    assert refusal.value.extra["position"] == marked.index("^")
    assert advice in refusal.value.detail


def test_a_roll_with_no_values_does_not_suggest_one():
    with refused("invalid_field", 422) as refusal:
        parse("d20+dex")

    assert refusal.value.detail.endswith("This roll has no values to name.")


def test_values_are_found_by_name_and_a_miss_gets_the_nearest():
    assert total("d20+@DEX*2-@str", [10], {"dex": 3, "str": -1}) == 17
    with refused("unknown_name") as refusal:
        parse("d20+@dxe", {"dex": 3})
    assert refusal.value.extra["nearest"] == "dex"


@pytest.mark.parametrize(
    ("text", "least", "greatest"),
    [("d6!", 1, 1200), ("d1!", 200, 200), ("d6!+d6!", 2, 1200), ("4d6!kh3", 3, 18), ("2dF!dh1", -2, 199)],
)
def test_explosions_stop_at_two_hundred_dice(text, least, greatest):
    assert bounds(parse(text)) == (least, greatest)


@pytest.mark.parametrize("text", ["d6!", "100d6", "200d10000", "200d10000kh100", "200d6kh100", "d1000*d1000", "d10000"])
def test_odds_that_are_not_cheap_are_left_out(text):
    assert odds(parse(text)) is None


def test_large_pools_that_are_cheap_have_odds():
    assert odds(parse("20d20"))["400"] == 1 / 20**20
    assert odds(parse("200d10>=6"))["0"] == 1 / 2**200


def test_expressions_beside_a_commands_own_draw_under_their_labels():
    dice = Dice(Seeds(1, b"open", b"secret"), 7)

    totals = [rolled_as(f"initiative.{who}", parse("d20+@dex", {"dex": 3}), dice).total for who in ("mira", "oren")]

    assert [draw.label for draw in dice.draws] == ["initiative.mira.d20.1", "initiative.oren.d20.1"]
    assert [draw.faces[0] + 3 for draw in dice.draws] == totals


def random_term(rng):
    """Its text, and the chance of each result, from every way that its dice can fall."""
    count, size = rng.randint(1, 3), rng.choice(["1", "2", "3", "4", "F"])
    pips = [-1, 0, 1] if size == "F" else range(1, int(size) + 1)
    low, amount, target = rng.randint(0, 3), rng.randint(0, 4), rng.randint(0, 4)
    rerolls = {"": (), f"ro{low}": (low,), f"ro<={low}": range(-1, low + 1)}
    cuts = {"": slice(None), "k": slice(-1, None), f"kl{amount}": slice(amount), f"dl{amount}": slice(amount, None)}
    cuts |= {f"kh{amount}": slice(max(0, count - amount), None), f"dh{amount}": slice(max(0, count - amount))}
    scores = {"": int, f">={target}": lambda die: die >= target, f"<={target}": lambda die: die <= target}
    reroll, cut, score = modifiers = [rng.choice(list(kind)) for kind in (rerolls, cuts, scores)]
    die = [again if first in rerolls[reroll] else first for first in pips for again in pips]
    ways = Counter(sum(map(scores[score], sorted(hand)[cuts[cut]])) for hand in product(die, repeat=count))
    rng.shuffle(modifiers)
    return f"{count}d{size}{''.join(modifiers)}", {result: Fraction(n, ways.total()) for result, n in ways.items()}


def random_sum(rng, terms, depth=2):
    """Arithmetic as Python reads it, with `{0}` and so on for the terms."""
    if depth == 0 or rng.random() < 0.2:
        if len(terms) == 3 or rng.random() < 0.3:
            return str(rng.randint(0, 9))
        terms.append(random_term(rng))
        return f"{{{len(terms) - 1}}}"
    sign, space = rng.choice(["+", "-", "*", "//"]), rng.choice(["", " "])
    left = random_sum(rng, terms, depth - 1)
    right = rng.randint(1, 4) if sign == "//" else random_sum(rng, terms, depth - 1)
    return rng.choice(["%s", "(%s)", "-%s", "-(%s)"]) % f"{left}{space}{sign}{space}{right}"


def test_odds_and_bounds_agree_with_trying_every_roll():
    rng = Random(1)
    for _ in range(200):
        terms = []
        arithmetic = random_sum(rng, terms)
        text = rng.choice([str.upper, str.lower])(arithmetic.format(*(text for text, _ in terms)).replace("//", "/"))
        code, chances = compile(arithmetic.format(*"abc"), "sum", "eval"), Counter()
        for results in product(*(term.items() for _, term in terms)):
            named = dict(zip("abc", (result for result, _ in results), strict=False))
            chances[eval(code, named)] += prod(chance for _, chance in results)

        parsed = parse(text)

        assert odds(parsed) == {str(result): float(chance) for result, chance in chances.items()}, text
        assert bounds(parsed) == (min(chances), max(chances)), text
        assert roll(parsed, lambda _, count, sides: rng.choices(range(1, sides + 1), k=count)).total in chances, text


def test_any_text_is_refused_at_a_place_or_rolls_within_its_bounds():
    rng, read = Random(2), 0
    pieces = [*"+-*/()!#[]@<>= dk%0129é\n", "ro1", "ro<=2", "kh", "dl2", ">=2", "<=1", "[x]", " adv", "99"]
    pieces += ["d6", "+2d2!", "-3dF", "+d1!", "*d4", "+90d3"] * 4
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 6)))
        try:
            parsed = parse(text)
        except Malformed as refusal:
            position = refusal.extra["position"]
        else:
            position, read = 0, read + 1
            rolled = roll(parsed, lambda _, count, sides: rng.choices(range(1, sides + 1), k=count))
            faces = tuple(die.face for die in rolled.dice)
            least, greatest = bounds(parsed)
            assert least <= rolled.total <= greatest, text
            assert sum(die.kept for die in rolled.dice) <= 200, text
            assert lay_out(text, faces).sides == [die.sides for die in rolled.dice], text
            assert total(parsed.text, faces) == rolled.total, text
        assert 0 <= position <= len(text), text
    assert read > 400
