"""Finding acts by the words of their text."""
