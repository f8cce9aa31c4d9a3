"""The board window's state and commands, with no toolkit."""
