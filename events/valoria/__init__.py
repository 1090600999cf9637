"""Chronicles of Valoria: its commands and events."""
