"""Rules that several topics share, and that have no command of their own."""
