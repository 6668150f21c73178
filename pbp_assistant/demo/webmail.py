"""The GM's mail in a browser."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pbp_assistant.demo.sandbox import Sandbox

_INBOX = """<!DOCTYPE html>
<html lang="es"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Correo del DJ</title>
<body style="font: 1rem/1.8 sans-serif; max-width: 40rem; margin: auto; padding: 1rem">
<h1>Correo del DJ</h1>
<form method="post"><button>Enviar ahora el resumen diario</button></form>
<p>Si no hay nada que contar, no se envía.</p>
<ol reversed>{links}</ol>
"""


@contextmanager
def webmail(sandbox: Sandbox) -> Iterator[str]:
    """Gives its URL."""

    class Pages(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            mails = list(enumerate(sandbox.mailbox.mails, 1))
            links = "".join(f'<li><a href="/{n}">{escape(mail.subject)}</a></li>' for n, mail in reversed(mails))
            pages = {"/": _INBOX.format(links=links)} | {f"/{n}": mail.html for n, mail in mails}
            if self.path not in pages:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(pages[self.path].encode())

        def do_POST(self) -> None:
            digest = sandbox.send_digest()
            self.send_response(HTTPStatus.SEE_OTHER)
            self.send_header("Location", f"/{sandbox.mailbox.mails.index(digest) + 1}" if digest else "/")
            self.end_headers()

        def log_message(self, *_: object) -> None:
            """The terminal is for the instructions."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
