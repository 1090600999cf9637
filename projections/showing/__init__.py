"""How acts reach a member: redacted, narrated, with patches, and as a transcript."""
