"""An operator's work: rebuilding what is derived, backups and restores."""
