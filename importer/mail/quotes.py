"""Removes what a message quotes."""


class Said:
    def add(self, text: str) -> None:
        pass


def looks_like_reply(text: str) -> bool:
    return "wrote:\n" in text
