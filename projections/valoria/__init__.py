"""Chronicles of Valoria: its state, and how that is shown and told."""
