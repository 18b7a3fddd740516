"""The FAQ: the order of answers, disputes, demand, groups and duplicates."""
