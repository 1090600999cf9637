"""A seat at a table for an agent, over the Model Context Protocol. It uses only the public API."""
