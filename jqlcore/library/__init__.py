"""The library window's state and commands, with no toolkit."""
