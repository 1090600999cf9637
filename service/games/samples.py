"""Sample games, played by each ruleset's bot through the referee."""

from contextlib import suppress
from random import Random

from events.messages import Command
from events.refusals import Refusal
from events.rulings import Undo
from events.words import Role
from projections.showing.steps import Step
from service.access.visitors import Visitor
from service.games.games import Issued, NewGame, create_game
from service.games.members import NewMember, add_member
from service.live.cache import LiveGame
from service.live.referee import Conditions
from service.node import Node
from service.rules.ruleset import BOT_GM, BOT_PLAYERS, AnyRuleset
from service.store.credentials import Key

SAMPLE_ACTS = 220
RULING_EVERY = 70
RULING_REACH = 6


async def sample_game(node: Node, key: Key, ruleset: AnyRuleset) -> Issued:
    """The application's sample game of this ruleset, played now if it has not been, and a token for its GM."""
    name = f"sample-{ruleset.id}"
    new = NewGame(ruleset.id, ruleset.sample_name, external_id=name)
    issued = await create_game(node, key.application, new, Conditions(name, name.encode()))
    game = await node.games.get(issued.id)
    if (await game.current()).table.at == 1:
        for player in BOT_PLAYERS:
            await add_member(node, Visitor(game, key, BOT_GM), NewMember(player, player.title(), Role.PLAYER))
        await _play(node, key, game, Random(ruleset.id))
    return issued


async def _play(node: Node, key: Key, game: LiveGame, rng: Random) -> None:
    async def play(member: str, command: Command) -> Step | None:
        with suppress(Refusal):
            return await node.referee.play(game, Visitor(game, key, member).author, command)
        return None

    rolls: list[int] = []
    for turn in range(1, SAMPLE_ACTS):
        for member, command in game.ruleset.bot(game.position.table, rng, False):
            if step := await play(member, command):
                rolls += [step.act.number] if step.act.draws and member != BOT_GM else []
                break
        if turn % RULING_EVERY == 0 and len(rolls) > RULING_REACH:
            await play(BOT_GM, Undo((rolls[-RULING_REACH],), reason="That was rolled by mistake"))
