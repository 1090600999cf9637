"""A stateless bot that plays whole campaigns of Chronicle."""
