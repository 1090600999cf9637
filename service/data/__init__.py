"""What clients keep beside a game. It is outside the log."""
