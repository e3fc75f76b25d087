"""What a request is answered with, or a file is written from."""

from dataclasses import dataclass
from http import HTTPStatus

from kg.web.negotiation import HTML


@dataclass(frozen=True)
class Document:
    body: bytes
    media_type: str = HTML
    status: HTTPStatus = HTTPStatus.OK
    file_name: str = ""  # of a download
    is_embeddable: bool = False
    location: str = ""  # of a redirect
