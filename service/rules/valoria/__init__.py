"""Chronicles of Valoria: admitting its commands, and deciding their events."""
