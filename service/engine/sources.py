"""The clock and the randomness that an act is made with. Offline games bring their own, to be repeatable."""

import os
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

RandomBytes = Callable[[int], bytes]


def _now() -> str:
    second, millisecond = divmod(time.time_ns() // 1_000_000, 1000)
    return f"{_written(second)}.{millisecond:03}Z"


@lru_cache(maxsize=1)
def _written(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


class Sources(NamedTuple):
    random_bytes: RandomBytes = os.urandom
    now: Callable[[], str] = _now


SYSTEM = Sources()
