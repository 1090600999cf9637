"""How the events of each topic change the state."""
