"""The `chronicler` command."""
