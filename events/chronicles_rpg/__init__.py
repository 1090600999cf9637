"""The commands and events of ChroniclesRPG."""
