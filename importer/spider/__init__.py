"""Fetches the outside pages that editors approve."""
