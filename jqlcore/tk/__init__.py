"""The host of all windows, the dialogs, and every window but the board."""
