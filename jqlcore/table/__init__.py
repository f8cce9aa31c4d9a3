"""The table window's state and commands, with no toolkit."""
