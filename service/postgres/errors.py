"""The one way that this package fails."""


class EmbeddedPostgresError(Exception):
    """The private Postgres cannot be had. The message is for the person at the terminal."""
