"""What several topics share, with no command of its own."""
