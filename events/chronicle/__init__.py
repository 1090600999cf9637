"""Chronicle's commands and events, a file per topic."""
