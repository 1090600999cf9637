"""Chronicle's state, its folds, and how it is shown."""
