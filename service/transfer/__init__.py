"""Games on the move: exports, imports and forks."""
