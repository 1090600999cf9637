"""The clock and the randomness that an act is made with. Offline games bring their own, to be repeatable."""

import os
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

RandomBytes = Callable[[int], bytes]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


class Sources(NamedTuple):
    random_bytes: RandomBytes = os.urandom
    now: Callable[[], str] = _now


SYSTEM = Sources()
