"""Turns of phrase that narration shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")

MOST_LISTED = 8


def counted(amount: int, one: str, many: str | None = None) -> str:
    """1 die, 2 dice."""
    return f"{amount} {one if amount == 1 else many or one + 's'}"


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """Mira, Oren and Pell."""
    *others, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def some(words: Sequence[object]) -> str:
    """As `listed`, but a long list ends "and 12 more"."""
    rest = len(words) - MOST_LISTED
    return listed([*words[:MOST_LISTED], f"{rest} more"] if rest > 1 else words)


def acts_in_words(numbers: Sequence[int]) -> str:
    return f"{'act' if len(numbers) == 1 else 'acts'} {some(numbers)}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def sentence(text: str) -> str:
    """Someone's own words, closed with a full stop unless they closed them."""
    text = text.strip()
    return text if text.endswith((".", "!", "?", '"', "\N{HORIZONTAL ELLIPSIS}")) else f"{text}."


def because(deed: str, reason: str | None) -> str:
    return sentence(f"{deed}: {reason}" if reason else deed)


def signed_dice(dice: int) -> str:
    return f"{dice:+} {'die' if abs(dice) == 1 else 'dice'}"


def differing(before: Mapping[str, T], after: Mapping[str, T]) -> Iterator[tuple[T | None, T | None]]:
    """Each thing that came, went or changed, as it was and as it is."""
    for key in {**before, **after}:
        if (old := before.get(key)) != (new := after.get(key)):
            yield old, new
