"""The checks that every ruleset shares, as one test for pytest to collect."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any

from events.common import Note
from events.words import Document
from service.rules.faults import require_sound
from service.rules.registry import ruleset_named
from service.rules.ruleset import BOT_GM, AnyRuleset, Move, no_bot
from service.rules.testing.extras import library
from service.rules.testing.offline import OfflineGame, bot_game
from service.rules.testing.play_checks import PLAY_CHECKS, Games, every_command_and_event_is_played
from service.rules.testing.ruling_checks import RULING_CHECKS

# A member of an `OfflineGame`, and a command as JSON.
Example = tuple[str, Document]


def shared_checks(
    *rulesets: AnyRuleset | str,
    examples: Sequence[Example] = (),
    games: int = 2,
    acts: int = 200,
    seeds: int = 4,
    also: Sequence[Callable[[Games], None]] = (),
) -> Any:
    """In a test file: `test_shared_checks = shared_checks(RULESET)`.

    The checks run on `games` games of `acts` acts, which the ruleset's bot plays. One with no bot gives `examples`
    to be played in random order. `also` adds checks of your own, which are handed those games. Each property
    of rulings is tried on `seeds` games of its own.
    """
    checks: dict[str, Callable[[], None]] = {}
    for given in rulesets:
        ruleset = ruleset_named(given) if isinstance(given, str) else given
        require_sound(ruleset)
        # With neither a bot nor examples, only the commands of every game are played.
        coverage = [every_command_and_event_is_played] if examples or ruleset.bot is not no_bot else []
        if examples or ruleset.bot is no_bot:
            ruleset = replace(ruleset, bot=_bot_of(ruleset, examples))
        played = cache(partial(_games, ruleset, games, acts))
        for check in (*coverage, *PLAY_CHECKS, *also):
            checks[f"{ruleset.id}-{check.__name__}"] = partial(_on_games, check, played)
        for ruling_check in RULING_CHECKS:
            for seed in range(seeds):
                checks[f"{ruleset.id}-{ruling_check.__name__}-{seed}"] = partial(ruling_check, ruleset, seed)

    def test(check: str) -> None:
        checks[check]()

    return library("pytest").mark.parametrize("check", checks)(test)


def _games(ruleset: AnyRuleset, count: int, acts: int) -> list[OfflineGame]:
    return [bot_game(ruleset, seed, acts) for seed in range(count)]


def _on_games(check: Callable[[Games], None], played: Callable[[], Games]) -> None:
    check(played())


def _bot_of(ruleset: AnyRuleset, examples: Sequence[Example]) -> Callable[[Any, Random, bool], Iterator[Move]]:
    def moves(table: Any, rng: Random, thorough: bool) -> Iterator[Move]:
        for member, command in rng.sample(examples, len(examples)):
            yield Move(member, ruleset.codec.read_command(command))
        # A game may reach an end, where none of the examples is allowed.
        yield Move(BOT_GM, Note("Time passes."))

    return moves
