"""A stateless bot that plays ChroniclesRPG."""
