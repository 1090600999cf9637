"""The rules of Chronicle: what may be played, and what then happens."""
