"""Servers that stand where a deployment's load balancer would, and do what the local server cannot."""

import asyncio
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress

import httpx
import hypercorn.asyncio
import trustme

from beeuni.testing._server.host import TURNS_TO_REGISTER
from support.blocking import running_loop

OK = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"


def whole(body, *headers):
    return OK + b"".join(header + b"\r\n" for header in headers) + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def endless(start, piece):
    yield start
    while True:
        yield piece
        threading.Event().wait(0.01)


@contextmanager
def replying(*replies):
    """Yield a URL whose requests get `replies` in turn. Each is bytes, or an iterable of them."""
    remaining = iter(replies)

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(ConnectionError):
                for line in self.rfile:
                    if line == b"\r\n":
                        reply = next(remaining)
                        for piece in [reply] if isinstance(reply, bytes) else reply:
                            self.wfile.write(piece)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


async def _hang_up(listener):
    """Accept no more, and cut every connection. hypercorn would leak those whose handshake is still under way."""
    loop = asyncio.get_running_loop()
    loop.remove_reader(listener)
    for _ in range(TURNS_TO_REGISTER):
        await asyncio.sleep(0)
    for transport in list(loop._transports.values()):
        transport.abort()


class TlsFront:
    """Offers HTTP/2 and HTTP/1.1 over TLS, with a certificate of its own authority, and relays to a local server."""

    def __init__(self, server, folder):
        self._upstream, self._authority = server.base_url.removesuffix("/v1"), trustme.CA()
        self._certificate, self.authority_file = folder / "server.pem", folder / "authority.pem"
        self._authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self._certificate)
        self._authority.cert_pem.write_to_path(self.authority_file)
        self.versions = []

    def trusting_context(self):
        return ssl.create_default_context(cafile=self.authority_file)

    @contextmanager
    def serving(self, *, wants_certificate=False):
        listener, config, stop = socket.create_server(("127.0.0.1", 0)), hypercorn.Config(), asyncio.Event()
        self.url = f"https://127.0.0.1:{listener.getsockname()[1]}"
        descriptor = listener.detach()
        config.bind, config.graceful_timeout, config.errorlog = [f"fd://{descriptor}"], 0, None
        config.certfile = config.keyfile = str(self._certificate)
        if wants_certificate:
            config.ca_certs, config.verify_mode = str(self.authority_file), ssl.CERT_REQUIRED
        with running_loop() as loop:
            loop.set_exception_handler(lambda *_: None)  # clients hang up on it at any moment
            serve = hypercorn.asyncio.serve(self._relay, config, shutdown_trigger=stop.wait, mode="asgi")
            serving = asyncio.run_coroutine_threadsafe(serve, loop)
            try:
                yield self
            finally:
                asyncio.run_coroutine_threadsafe(_hang_up(descriptor), loop).result()
                loop.call_soon_threadsafe(stop.set)
                serving.exception()

    async def _relay(self, scope, receive, send):
        if scope["type"] != "http":
            return
        self.versions.append(scope["http_version"])
        parts = [await receive()]
        while parts[-1].get("more_body"):
            parts.append(await receive())
        request = httpx.Request(
            scope["method"],
            httpx.URL(self._upstream, raw_path=scope["raw_path"] + b"?" + scope["query_string"]),
            headers=[(name, value) for name, value in scope["headers"] if name != b"host"],
            content=b"".join(part.get("body", b"") for part in parts),
        )

        async def answer():
            async with httpx.AsyncHTTPTransport(verify=False) as transport:
                reply = await transport.handle_async_request(request)
                headers = [("content-type", reply.headers.get("content-type", ""))]
                await send(
                    {"type": "http.response.start", "status": reply.status_code, "headers": httpx.Headers(headers).raw}
                )
                async for chunk in reply.stream:
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await send({"type": "http.response.body"})

        answering, hung_up = asyncio.create_task(answer()), asyncio.create_task(receive())
        try:
            await asyncio.wait([answering, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            answering.cancel()
            hung_up.cancel()
