"""The rules of ChroniclesRPG."""
