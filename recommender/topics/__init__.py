"""Topics that emerge from how pages are written, linked and read."""
