"""Pages, pictures and scripts go out compressed: phones may reach us with no proxy between."""

import gzip

from flask import Response, request

# Not JSON: a move's answer is small, and a token in it should not be mixed with a user's text.
_TEXT = {"text/html", "text/css", "text/javascript", "image/svg+xml"}


def compress(response: Response) -> Response:
    if response.mimetype in _TEXT and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False  # a static file is read only if asked
            response.set_data(gzip.compress(response.get_data(), 5))
            response.content_encoding = "gzip"
            if tag := response.get_etag()[0]:
                response.set_etag(tag, weak=True)
    return response
