"""What follows from a state by the rules: the counting that views, prompts and commands share."""
