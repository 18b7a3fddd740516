"""What can go wrong between the sidecar and the wiki."""

from footpath.config.errors import FootpathError


class WikiError(FootpathError):
    """A call failed. The running sidecar logs it and tries again later."""


class UnreachableError(WikiError):
    pass


class CertificateError(WikiError):
    pass


class LoginError(WikiError):
    pass


class NoRightError(WikiError):
    pass


class NoExtensionError(WikiError):
    pass


class ProtocolError(WikiError):
    pass


class ClockError(WikiError):
    pass


class ReadOnlyError(WikiError):
    def __init__(self) -> None:
        super().__init__("The wiki is read-only. Events wait in its outbox until that ends.")
