"""Tries each limit in docs/limits.md, with the figure that the page itself states."""
