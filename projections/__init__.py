"""What is true: state folded from events, and each member's view of it."""
