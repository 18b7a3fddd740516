"""The index that Explore searches: all of the text of pages and outside documents."""
