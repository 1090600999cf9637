"""A ruleset for any game that Chronicler has no rules for. It imports only the kit, as a package would."""
