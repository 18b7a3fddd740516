"""Setting Footpath up on a wiki, checking it, and taking it off again."""
