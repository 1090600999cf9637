"""What undoing a roll, an attack or damage 20 acts back does to the acts after it. Run it to print the docs' table."""

from collections import Counter
from random import Random

from events.messages import type_of
from service.rules.registry import RULESET_IDS
from service.rules.testing import OfflineGame

BACK = 20
COMMANDS = ("roll", "attack", "take_damage", "hit", "take_wounds", "take_harm")
OUTCOMES = {"broken": "needs `cascade`", "moot": "a moot act", "waived": "a waived act", "restated": "a restated act"}


def measure(ruleset, games, acts):
    """How many such undos were previewed, and how many of them had an act with each outcome."""
    counts = Counter()
    for seed in range(games):
        game, rng = OfflineGame(ruleset, seed=seed), Random(seed)
        while game.head < acts:
            game.bot_move(rng, thorough=False)
            target = game.steps[max(0, game.head - BACK - 1)].act
            if type_of(target.command).partition(".")[2] in COMMANDS:
                plan = game.preview("undo", acts=[target.number])
                counts.update(["undos", *(outcome for outcome in OUTCOMES if plan[outcome])])
    return counts


if __name__ == "__main__":
    print(f"| ruleset | undos | {' | '.join(OUTCOMES.values())} |\n|{'---|' * (len(OUTCOMES) + 2)}")
    for ruleset in RULESET_IDS:
        counts = measure(ruleset, games=30, acts=500)
        shares = " | ".join(f"{counts[outcome] / counts['undos']:.2%}" for outcome in OUTCOMES)
        print(f"| `{ruleset}` | {counts['undos']:,} | {shares} |")
