"""The state of a ChroniclesRPG game, and how it is shown."""
