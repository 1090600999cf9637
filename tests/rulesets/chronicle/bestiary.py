"""How the starter bestiary plays. `python -m tests.service.rules.chronicle.bestiary [fights]` prints a table."""

import sys
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from events.chronicle.fights import EndFight
from events.chronicle.rolls import Guard
from projections.chronicle.damage import defence
from projections.odds import chances
from service.rules.chronicle.bot.story import PARTY
from service.rules.chronicle.ruleset import RULESET
from service.rules.testing import OfflineGame

BESTIARY = RULESET.starter_content.bestiary


class Measured(NamedTuple):
    rounds: float
    heroes_down: float
    wins: float


def fight(entry, seed):
    """The bot's four new heroes, unhurt and with no Luck, against one enemy."""
    game, rng = OfflineGame(RULESET, seed=seed), Random(seed)
    for hero in PARTY:
        game.apply(hero)
    game.apply({"type": "chronicle.add_enemy", "id": "foe", "bestiary": entry})
    step = game.apply({"type": "chronicle.start_fight"})
    while not isinstance(step.act.command, EndFight):
        step = game.bot_move(rng, thorough=False)
    end = step.before
    return end.fight.round, sum(hero.down for hero in end.heroes.values()), end.enemies["foe"].down


def measure(entries, fights):
    results = [fight(entries[seed % len(entries)], seed) for seed in range(fights)]
    return Measured(*map(mean, zip(*results, strict=True)))


def hits_to_drop(damage):
    """The exact mean for a hero with 14 HP, armour 2 and five Defend dice, counting hits that are wholly blocked."""
    game = OfflineGame(RULESET)
    game.play("chronicle.import_hero", id="hero", name="Hero", stats={}, items=["brigandine"])
    guard = Guard(prompt="", incoming=damage, bonus=0, enemy=None, condition=None)
    losses = [(defence(game.table, "hero", guard, hits).damage, chance) for hits, chance in enumerate(chances(5))]

    @cache
    def expected(hp):
        if hp <= 0:
            return 0
        hurting = [(loss, chance) for loss, chance in losses if loss]
        return (1 + sum(chance * expected(hp - loss) for loss, chance in hurting)) / sum(odds for _, odds in hurting)

    return float(expected(14))


def main(fights=300):
    print("| id | tier | HP | armour | damage | hits to drop a hero | rounds | heroes down | heroes win |")
    print("|---|---|---|---|---|---|---|---|---|")
    for entry, beast in BESTIARY.items():
        rounds, down, wins = measure([entry], fights)
        numbers = f"{beast.tier} | {beast.hp} | {beast.armour} | {beast.damage} | {hits_to_drop(beast.damage):.1f}"
        print(f"| `{entry}` | {numbers} | {rounds:.1f} | {down:.1f} | {wins:.0%} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
