"""The wiki, as seen through its API."""
