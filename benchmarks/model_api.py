"""A model's API behind the local server's rate limit. It answers every POST at once, for the peers' clients."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Server(ThreadingHTTPServer):
    request_queue_size = 4096


def listen(rate_limit):
    """Return its origin."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            is_admitted, headers = rate_limit.charge()
            body = json.dumps({"id": "answer"} if is_admitted else {"error": "rate_limit_exceeded"}).encode()
            self.send_response_only(200 if is_admitted else 429)
            for name, value in {**headers, "Content-Type": "application/json", "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    server = Server(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
