"""Chronicles of Valoria: what may be played, and what then happens."""
