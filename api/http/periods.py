"""A period in a query string: `since` and `until`, each a day or an instant."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from events.refusals import Malformed


def period(since: str | None, until: str | None) -> tuple[datetime | None, datetime | None]:
    """The first instant of the period, and the first after it. Both ends are included, a day as a whole."""
    start = start_of(since, "since")
    end = _bounds(until, "until")[1] if until else None
    if start and end and start >= end:
        raise Malformed("invalid_field", "`since` is later than `until`.", field="since")
    return start, end


def start_of(written: str | None, field: str) -> datetime | None:
    return _bounds(written, field)[0] if written else None


def _bounds(written: str, field: str) -> tuple[datetime, datetime]:
    with suppress(ValueError, OverflowError):
        try:
            first, length = datetime.combine(date.fromisoformat(written), time()), timedelta(days=1)
        except ValueError:
            # An offset's unescaped plus sign arrives as a space.
            written = written.replace(" ", "+") if "T" in written else written
            first, length = datetime.fromisoformat(written), timedelta(microseconds=1)
        first = first.replace(tzinfo=first.tzinfo or UTC).astimezone(UTC)
        return first, first + min(length, datetime.max.replace(tzinfo=UTC) - first)
    detail = f"`{field}` is a day, such as 2026-03-01, or an instant, such as 2026-03-01T19:00:00Z."
    raise Malformed("invalid_field", detail, field=field)
