"""The rules of play. Nothing here does I/O, reads a clock or makes its own randomness."""
