"""The sidecar's own database."""
