"""Following play as it happens, as server-sent events."""
