"""A real webhook receiver, on loopback."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.headers, body))
        self.server.before_answering(self)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Hook(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests, self.status, self.before_answering = [], 204, lambda _: None
        self.headers = {}

    def handle_error(self, *_):
        """A sender that hangs up is expected."""

    def notices(self):
        return [json.loads(body) for _, body in self.requests]

    def kinds(self):
        return [notice["kind"] for notice in self.notices()]
