"""How the server says no."""

from http import HTTPStatus
from typing import Any

from kg.errors import Error


class Refusal(Error):
    """A request that is not answered. The message is for the user, the status for their program."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status

    def __reduce__(self) -> tuple[Any, ...]:
        return Refusal, (self.status, str(self))


def status_of(error: Error) -> HTTPStatus:
    """The library's own errors are about what was asked: an unknown name, a year that is none."""
    return error.status if isinstance(error, Refusal) else HTTPStatus.BAD_REQUEST


def not_found(message: str) -> Refusal:
    return Refusal(HTTPStatus.NOT_FOUND, message)
