import asyncio

from service.runtime import pacing


async def test_long_tasks_take_turns_so_that_a_short_one_waits_behind_few(monkeypatch):
    monkeypatch.setattr(pacing, "SECONDS_BETWEEN_PAUSES", -1)
    slices = []

    async def long_task():
        pace = pacing.Pace()
        for _ in range(10):
            await pace.pause()
            slices.append(1)

    tasks = asyncio.gather(*(long_task() for _ in range(8)))
    for _ in range(20):
        await asyncio.sleep(0)
    done_in_twenty_turns = len(slices)
    await tasks

    assert 0 < done_in_twenty_turns <= 20
    assert len(slices) == 80
