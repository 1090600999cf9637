"""Holding a ruling's words to the whole corrected log, read afresh before the ruling and after it."""

import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from events.rulings import Amend, Insert, Redo, ruled_in
from projections.highlights import Hit, Spent, Verdict
from projections.lines import NO_NAMES
from projections.showing.acts import show_step
from projections.showing.consequences import Placed, Where, highlights_in, place_of, places_of
from projections.showing.readings import readings_of
from projections.showing.redaction import redact
from projections.showing.steps import Part, Step
from projections.views import Viewer
from service.rules.testing.offline import OfflineGame, run


class Story(NamedTuple):
    steps: dict[int, Step]
    # (number, is an insertion) for each act that stands, and for each ruling whose inserted command stands.
    standing: set[tuple[int, bool]]
    highlights: list[Placed]


def require_true_to_the_logs(game: OfflineGame, ruling: Step, by: str | None) -> None:
    viewer, number = game.viewer(by), ruling.act.number
    was, now = (run(_story(game, number - 1, as_of, viewer)) for as_of in (number - 1, number))
    lines = show_step(game.projection, ruling, viewer).lines
    told = [line.text for line in lines if line.kind == "consequence"]

    assert ruling.account is not None
    where = partial(place_of, ruling.account)
    _require_flips(was, now, told, where)
    _require_hits(was, now, told, where)
    _require_spending(was, now, told)
    _require_readings(game, ruling, was, now, viewer)
    if viewer.is_gm:
        taken_back = ruling.act.command.ruling if isinstance(ruling.act.command, Redo) else 0
        _require_count({gone for gone, _ in was.standing - now.standing} - {taken_back}, told)
    quote = next((line.text.partition(": ")[2][1:-1] for line in lines if line.kind == "quote"), None)
    if isinstance(command := ruling.act.command, Amend) and quote and (command.act, False) in now.standing:
        assert show_step(game.projection, now.steps[command.act], viewer).text.endswith(quote), quote
    if isinstance(command, Insert):
        shown = show_step(game.projection, now.steps[command.before], viewer)
        (text,) = (one.text for one in shown.inserted or () if one.ruling == number)
        assert quote is not None
        assert text.endswith(quote), quote


async def _story(game: OfflineGame, upto: int, as_of: int, viewer: Viewer) -> Story:
    story = Story({}, set(), [])
    async for step in game.history.corrected(game.projection.blank, upto, as_of, viewer):
        parts = step.parts or [Part(step.act, step.after)]
        story.steps[step.act.number] = step
        story.standing.update((part.id, part.inserted_by is not None) for part in parts)
        story.highlights.extend(highlights_in(game.projection, parts, viewer))
    return story


def _require_readings(game: OfflineGame, ruling: Step, was: Story, now: Story, viewer: Viewer) -> None:
    ruled = ruled_in(redact(game.projection, ruling.after, ruling.act, viewer))
    assert ruled is not None
    assert ruling.account is not None
    for one in readings_of(game.projection, ruled, ruling.account, viewer, NO_NAMES):
        for text, story in ((one.was, was), (one.now, now)):
            assert (text is not None) == ((one.inserted_by or one.act, bool(one.inserted_by)) in story.standing), one
            assert text is None or text in show_step(game.projection, story.steps[one.act], viewer).text, one


def _require_flips(was: Story, now: Story, told: list[str], where: Where) -> None:
    old, new = (
        {(one.roll or act, one.subject): one.outcome for act, one in story.highlights if isinstance(one, Verdict)}
        for story in (was, now)
    )
    places = places_of(was.highlights, now.highlights)
    # One act can hold like dice of several rolls, and so several sentences can start alike.
    expected: dict[str, list[str]] = {}
    for act, subject in old.keys() & new.keys():
        start = f"{subject} in {where(places[act, subject])} was "
        before, after = old[act, subject], new[act, subject]
        expected.setdefault(start, []).extend([] if before == after else [f"{start}{before}, and is now {after}."])
    for start, sentences in expected.items():
        assert sorted(text for text in told if text.startswith(start)) == sorted(sentences), told


def _require_hits(was: Story, now: Story, told: list[str], where: Where) -> None:
    old, new = (Counter(one for one in story.highlights if isinstance(one.highlight, Hit)) for story in (was, now))
    about_hits = [text for text in told if re.search(r"\bhits? (on|in)\b", text)]
    differing = (old - new) + (new - old)
    for act, hit in differing:
        assert isinstance(hit, Hit)
        assert any(hit.target in text and re.search(rf"\b{where(act)}\b", text) for text in about_hits), (
            act,
            hit,
            told,
        )
    assert differing or not about_hits, told


def _require_spending(was: Story, now: Story, told: list[str]) -> None:
    back: Counter[tuple[str, str]] = Counter()
    for sign, story in ((1, was), (-1, now)):
        for _, one in story.highlights:
            if isinstance(one, Spent):
                back[one.who, one.what] += sign * one.amount
    for (who, _), amount in (+back).items():
        assert any(text.startswith(f"{who} no longer spends {amount} ") for text in told), (who, amount, told)
    assert sum(" no longer spends " in text for text in told) == len(+back), told


def _require_count(gone: set[int], told: list[str]) -> None:
    counts = [int(found[1]) for text in told if (found := re.fullmatch(r"In all, (\d+) acts? \w+ retracted.", text))]
    assert sum(counts) == len(gone), (gone, told)
