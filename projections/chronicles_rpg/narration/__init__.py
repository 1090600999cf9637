"""Sentences for each topic's events. An event that needs no words has none."""
