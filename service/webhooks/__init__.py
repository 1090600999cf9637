"""Sending the acts of an application's games to its own servers."""
