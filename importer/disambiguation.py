"""Recognises a disambiguation page by its shape, since many wikis mark them in no way that a program can read."""

LONGEST = 3000


def lists_meanings(title: str, text: str) -> bool:
    """A short page that opens with its name and a colon, then lists things of that name. Each block is a line."""
    if len(text) > LONGEST:
        return False
    name, lines = title.partition(" (")[0].casefold(), text.casefold().split("\n")[:3]
    return len(lines) == 3 and lines[0].endswith((":", "：")) and all(name in line[: len(name) + 30] for line in lines)
