"""From a log and a command to the next act. Nothing here writes, or knows a particular ruleset."""
