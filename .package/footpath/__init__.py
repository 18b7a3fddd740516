"""Footpath makes a MediaWiki organise itself from how it is read."""
