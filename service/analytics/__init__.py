"""Reports and the event feed, over the corrected history of one game or many."""
