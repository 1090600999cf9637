"""All that touches the HTTP server's internals: connections, workers and signals."""
