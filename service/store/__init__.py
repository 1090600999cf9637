"""Postgres: all SQL, and the private server."""
