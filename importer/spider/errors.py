"""Why an address gave no page. Each message is a sentence for `footpath spider`."""


class RefusedError(Exception):
    """The spider may not fetch it."""


class FetchError(Exception):
    """It may work later."""
