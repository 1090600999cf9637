import asyncio
from uuid import uuid4

import pytest
from redis.asyncio import Redis

from events.refusals import TooMany
from service.access.rates import WINDOW_SECONDS, Rates
from service.node import running_node
from service.runtime.settings import Ceilings, ServiceSettings, SettingError, settings_from
from tests.support import servers

CEILINGS = Ceilings(game=10, application=25)


class Clock:
    now = 1003.0

    def __call__(self):
        return self.now


def room(rates, *account):
    """How many of a hundred requests get through."""
    for spent in range(100):
        try:
            rates.spend(*account)
        except TooMany:
            return spent
    return 100


def test_a_game_has_its_ceiling_within_its_applications():
    rates = Rates(CEILINGS, None, Clock())

    assert [room(rates, "bot", game) for game in "abcd"] == [10, 10, 5, 0]
    assert room(rates, "tabletop") == 25


def test_a_player_leaves_room_for_the_gm():
    rates = Rates(CEILINGS, None, Clock())

    assert (room(rates, "bot", "a", "ana"), room(rates, "bot", "a")) == (5, 5)


def test_a_refusal_says_when_there_will_be_room():
    rates = Rates(CEILINGS, None, clock := Clock())
    room(rates, "bot", "a")
    with pytest.raises(TooMany) as refusal:
        rates.spend("bot", "a")

    clock.now += refusal.value.extra["retry_after"] - 1
    assert room(rates, "bot", "a") == 0
    clock.now += 1
    assert room(rates, "bot", "a") == 10


def test_off_refuses_nothing():
    assert room(Rates(None, None), "bot", "a", "ana") == 100


async def test_nodes_add_up_their_counts_and_count_nothing_twice(redis):
    account, clock = (uuid4().hex, uuid4().hex), Clock()
    async with Redis.from_url(redis.url) as client:
        one, other = Rates(CEILINGS, client, clock), Rates(CEILINGS, client, clock)
        for node in (one, other, one, one, other, other, one):
            node.spend(*account)
            await node.share()
            await node.share()

        assert room(one, *account) == 3

        clock.now += WINDOW_SECONDS
        other.spend(*account)
        await other.share()
        assert room(other, *account) == 9


async def test_a_running_node_shares_a_busy_games_count_and_not_a_quiet_ones(redis):
    application, busy, quiet = (uuid4().hex for _ in range(3))
    async with running_node(ServiceSettings(redis_url=redis.url), delivers=False) as node, asyncio.timeout(60):
        node.rates.spend(application, quiet)
        shared = set()
        while f"game:{busy}".encode() not in shared:
            room(node.rates, application, busy)
            await asyncio.sleep(0.05)
            for key in await node.redis.keys("chronicler:rates:*"):
                shared.update(await node.redis.hkeys(key))

    assert f"game:{quiet}".encode() not in shared


async def test_without_redis_a_node_counts_alone_and_shares_again_when_it_is_back():
    with servers.Redis() as server:
        async with Redis.from_url(server.url, retry=None) as client:
            one, other = Rates(CEILINGS, client, Clock()), Rates(CEILINGS, client, Clock())
            server.kill()
            one.spend("bot", "a")
            await one.share()
            assert room(one, "bot", "a") == 9

            server.start()
            await one.share()
            other.spend("bot", "a")
            await other.share()
            assert room(other, "bot", "a") == 0


@pytest.mark.parametrize(
    ("written", "ceilings"),
    [("", Ceilings()), ("OFF", None), ("game=50000, streams=2000", Ceilings(game=50_000, streams=2000))],
)
def test_the_setting_names_the_ceilings_to_change(written, ceilings):
    assert settings_from({"CHRONICLER_RATE_LIMIT": written}).rate_limit == ceilings


@pytest.mark.parametrize("written", ["no", "100", "game=0", "game=many", "games=5", "game=1,,"])
def test_a_setting_that_makes_no_sense_is_refused_with_the_right_form(written):
    with pytest.raises(SettingError, match="game=N,application=N,streams=N"):
        settings_from({"CHRONICLER_RATE_LIMIT": written})
