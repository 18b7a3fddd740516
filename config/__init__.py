"""The typed settings, and the errors that users are meant to read."""
