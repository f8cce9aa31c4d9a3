"""From bytes to layouts, and back."""
