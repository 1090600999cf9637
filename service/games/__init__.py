"""Games and the people in them: creating, seating, inviting and reading."""
