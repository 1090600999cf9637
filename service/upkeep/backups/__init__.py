"""Backups of a whole deployment, and restoring them."""
