"""What may happen: the referee, the rules and the store."""
