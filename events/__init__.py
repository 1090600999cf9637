"""What is said: commands, events, and the stored form of an act."""
