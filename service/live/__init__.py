"""The games that a node holds in memory: playing them, and hearing of other nodes' acts."""
