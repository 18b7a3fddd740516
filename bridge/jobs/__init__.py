"""What the sidecar does: pull events, follow the catalogue, learn and publish."""
