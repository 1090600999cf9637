"""How each topic's events change the state."""
