"""Learns where pages belong in the category tree."""
