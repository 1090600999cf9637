"""The rules of Chronicle: admitting its commands, and deciding their events."""
