"""Reading a dice expression as people type it. What could be meant in two ways is refused, with its place."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from events.dice_rolls import MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TOTAL
from events.reading import nearest
from events.refusals import Broken, Malformed
from projections.names import plain
from service.rules.expressions.bounds import too_large
from service.rules.expressions.labels import ADVANTAGE, NO_LABEL, doubt_about
from service.rules.expressions.tree import Condition, Expression, Node, Operation, Selection, Term

FLAGS = re.ASCII | re.IGNORECASE
DICE = re.compile(r"(\d*)d(\d+|%|f)?", FLAGS)
NUMBER = re.compile(r"\d+", FLAGS)
VALUE = re.compile(r"@(\w+)")
# A word where a term should be, such as `dex`. It may start as dice do.
WORD = re.compile(r"(?!d(?:\d|f|\b))@?([^\W\d]\w*)", re.IGNORECASE)
NAME = re.compile(r"\[([^\[\]]*)\]")
MODIFIERS = {
    "reroll": re.compile(r"ro(<=|)(\d+)", FLAGS),
    "explodes": re.compile(r"!"),
    "selection": re.compile(r"(kh|kl|dh|dl|k)(\d*)", FLAGS),
    "success": re.compile(r"(>=|<=)(\d+)", FLAGS),
}
HINTS = {
    r"[<>]=": "Successes are counted on dice, as in `5d10>=8`. A total cannot be compared.",
    r"[<>=]": "To count successes, write `>=` or `<=` and a number.",
    r"r": "To reroll once, write `ro1` or `ro<=2`.",
    r"adv|dis": f"{ADVANTAGE} Put `#` before a label.",
    r"(?<=\S)d\d": "To drop the lowest dice write `dl`, as in `4d6dl1`. To add more dice, put `+` before them.",
    r"\)": "This bracket was never opened.",
    r"\[": "A term has one name, in square brackets, as in `2d6[fire]`.",
    r"": "A modifier touches its dice, terms have `+`, `-`, `*` or `/` between them, and `#` starts a label.",
}


def parse(text: str | None, values: Mapping[str, int] | None = None, field: str = "expression") -> Expression:
    """`values` is what `@dex` and the like may name. Raises `Malformed`, or `Broken` for a value that is not there."""
    return Parser(text or "", values, field).expression()


def parse_for_dice(text: str) -> Expression:
    """For when only the terms matter, and not the total: any `@name` reads as 0."""
    return parse(text, defaultdict(int))


class Parser:
    def __init__(self, text: str, values: Mapping[str, int] | None, field: str) -> None:
        self._field = field
        self._text = text
        self._values = values
        self._at = 0
        self._written: list[str] = []
        self._terms: list[Term] = []
        self._names: list[str | None] = []
        self._places: dict[int, int] = {}

    def expression(self) -> Expression:
        if len(self._text) > MAX_LENGTH:
            raise self._fault(f"An expression has at most {MAX_LENGTH} characters.", MAX_LENGTH)
        root = self._sum()
        parsed = Expression("".join(self._written), self._label(), root, tuple(self._terms), tuple(self._names))
        if (part := too_large(parsed)) is not None:
            raise self._fault(f"This could pass {MAX_TOTAL:,}, which no total may.", self._places.get(id(part), 0))
        return parsed

    def _sum(self) -> Node:
        node = self._product()
        while sign := self._sign("+-"):
            node = self._placed(self._at - 1, Operation(sign, node, self._product()))
        return node

    def _product(self) -> Node:
        node = self._factor()
        while sign := self._sign("*/"):
            node = self._placed(self._at - 1, Operation(sign, node, self._factor() if sign == "*" else self._divisor()))
        return node

    def _placed(self, at: int, operation: Operation) -> Operation:
        self._places[id(operation)] = at
        return operation

    def _divisor(self) -> int:
        start = self._skip_spaces()
        if DICE.match(self._text, start) or not (number := self._number()):
            raise self._fault("Divide by a written number other than 0.", start)
        self._name(len(self._terms))
        return number

    def _factor(self) -> Node:
        negative = False
        while sign := self._sign("+-"):
            negative ^= sign == "-"
        start, first_term = self._skip_spaces(), len(self._terms)
        node: Node | None
        if self._sign("("):
            node = self._sum()
            if not self._sign(")"):
                raise self._unexpected() if self._text[self._at :] else self._fault("It is never closed.", start)
        elif self._values is not None and (named := self._take(VALUE)):
            node = self._value(self._values, named)
        elif word := WORD.match(self._text, start):
            how = f"Write a value as `@{word[1]}`." if self._values else "This roll has no values to name."
            raise self._fault(f"Dice such as `2d6`, a number or `(` should come here. {how}", start)
        elif dice := self._take(DICE):
            node = self._term(dice)
        elif (node := self._number()) is None:
            raise self._fault("Dice such as `2d6`, a number or `(` should come here.", start)
        self._name(first_term)
        return Operation("-", 0, node) if negative else node

    def _number(self) -> int | None:
        if (found := self._take(NUMBER)) and int(found[0]) > MAX_TOTAL:
            raise self._fault(f"A number is at most {MAX_TOTAL:,}.", found.start())
        return int(found[0]) if found else None

    def _value(self, values: Mapping[str, int], named: re.Match[str]) -> int:
        self._written[-1] = named[0]
        spellings = {plain(name): name for name in values}
        try:
            return values[named[1] if named[1] in values else spellings.get(plain(named[1]), named[1])]
        except KeyError:
            closest = spellings.get(nearest(plain(named[1]), spellings) or "")
            hint, extra = (f' Did you mean "@{closest}"?', {"nearest": closest}) if closest else ("", {})
            detail = f'There is no value "{named[0]}".{hint}'
            raise Broken("unknown_name", detail, **extra) from None

    def _term(self, dice: re.Match[str]) -> Term:
        if dice[2] is None:
            raise self._fault("The number of sides should follow the `d`, as in `d20`, `d%` or `dF`.", dice.end())
        size = dice[2].lower()
        count, sides = int(dice[1] or 1), int({"%": 100, "f": 3}.get(size, size))
        if not 1 <= sides <= MAX_SIDES:
            raise self._fault(f"A die has from 1 to {MAX_SIDES:,} sides.", dice.start(2))
        if not 1 <= count <= MAX_DICE - sum(term.count for term in self._terms):
            raise self._fault(f"A term has at least 1 die, and an expression at most {MAX_DICE}.", dice.start())
        self._written[-1] = dice[0].lower().replace("f", "F")
        term = Term(len(self._terms), count, sides, size == "f", **self._modifiers())
        self._terms.append(term)
        self._names.append(None)
        return term

    def _modifiers(self) -> dict[str, Any]:
        modifiers: dict[str, Any] = {}
        while taken := next(((kind, one) for kind, form in MODIFIERS.items() if (one := self._take(form))), None):
            kind, found = taken
            if kind in modifiers:
                raise self._fault("These dice have a modifier of this kind already.", found.start())
            if kind == "selection":
                modifiers[kind] = Selection(found[1].lower().ljust(2, "h"), int(found[2] or 1))
            else:
                modifiers[kind] = kind == "explodes" or Condition(found[1], int(found[2]))
        return modifiers

    def _name(self, first_term: int) -> None:
        """A name after brackets goes to each term in them that has none."""
        self._skip_spaces()
        if found := self._take(NAME):
            if not (name := " ".join(found[1].split())):
                raise self._fault("A name cannot be blank.", found.start())
            self._written[-1] = f"[{name}]"
            self._names[first_term:] = [own or name for own in self._names[first_term:]]

    def _label(self) -> str | None:
        rest = self._text[self._skip_spaces() :]
        if rest and not rest.startswith("#"):
            if not self._text[self._at - 1].isspace() or NO_LABEL.match(rest):
                raise self._unexpected()
            if doubt := doubt_about(rest, self._values or ()):
                advice, place = doubt
                raise self._fault(advice, self._at + place)
        return rest.removeprefix("#").strip() or None

    def _sign(self, signs: str) -> str | None:
        sign = self._text[self._skip_spaces() :][:1]
        if not sign or sign not in signs:
            return None
        self._at += 1
        self._written.append(sign)
        return sign

    def _take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        if found := form.match(self._text, self._at):
            self._at = found.end()
            self._written.append(found[0].lower())
        return found

    def _skip_spaces(self) -> int:
        self._at = len(self._text) - len(self._text[self._at :].lstrip())
        return self._at

    def _unexpected(self) -> Malformed:
        hints = (hint for start, hint in HINTS.items() if re.compile(start, FLAGS).match(self._text, self._at))
        return self._fault(next(hints), self._at)

    def _fault(self, advice: str, at: int) -> Malformed:
        rest = self._text[at : at + 20]
        detail = "The expression cannot be read at " + (f'character {at + 1}, "{rest}"' if rest else "its end")
        return Malformed("invalid_field", f"{detail}. {advice}", field=self._field, position=at)
