"""A private, real Postgres for a service that is given no database. Start at `postgres.private_postgres`."""
