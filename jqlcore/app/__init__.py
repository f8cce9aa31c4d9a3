"""What every window shares, with no toolkit."""
