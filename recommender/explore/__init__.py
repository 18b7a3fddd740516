"""Search that the reader steers."""
