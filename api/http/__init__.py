"""The machinery that every route shares: calls, operations, problems, streams and the access log."""
