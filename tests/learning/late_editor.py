"""An invented forum, laid out as the umbria profile expects, whose editor loads late and posts by script.

Nothing is known of the real site's editor. `hides` says where this one keeps its token, which serves one post.
"""

import json
import secrets
import threading
from email.parser import BytesParser
from email.policy import HTTP
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, urlsplit

PASSWORD = "caña&timón"
SCENES = {"/partida/faro/muelle": "7", "/partida/faro/cripta": "8", "/partida/faro/director": "9"}
CHARACTERS = {"31": "Dados", "11": "Libélula", "12": "Adoquín"}
LOGIN = '<form method="post" action="/"><input name="ACCESO"><input type="password" name="CLAVE"><button></form>'
SCRIPT = """<button id="abrir">Escribir</button><div id="hueco"></div><script>
abrir.onclick = async () => {
  const editor = await (await fetch(`/ajax/editor?escena=${escena}&_=${Date.now()}`, {headers: porScript})).json();
  hueco.innerHTML = editor.html;
  enviar.onclick = async () => {
    const body = new FormData(), cookie = document.cookie.match(/XSRF-TOKEN=([^;]+)/);
    body.append("TEXTO", `<p>${TEXTO.value}</p>`); body.append("NOTAS", NOTAS.value); body.append("escena", escena);
    for (const each of hueco.querySelectorAll("select, :checked[name], [type=hidden]"))
      body.append(each.name, each.value);
    const token = editor.firma || window.ajustes?.clave || document.querySelector("meta[name=csrf]")?.content
      || (cookie && decodeURIComponent(cookie[1]));
    const headers = {...porScript, ...(token && {"X-XSRF-TOKEN": token})};
    await fetch("/ajax/publicar", {method: "POST", body, headers});
    location.reload();
  };
};
const porScript = {"X-Requested-With": "XMLHttpRequest"};</script>"""


class LateEditor(ThreadingHTTPServer):
    def __init__(self, hides="fragment", port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.hides, self.root = hides, f"http://127.0.0.1:{self.server_address[1]}"
        self.tokens, self.posts = {}, []
        self.store = lambda text: text
        """What the forum makes of a post's text. None loses the post."""
        for scene in SCENES.values():
            self.add(scene, "Director", "<p>Empieza la escena.</p>")
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def add(self, scene, author, text, recipients=()):
        self.posts.append({"id": 100 + len(self.posts), "scene": scene, "by": author, "text": text, "to": recipients})

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, hides, token = urlsplit(self.path), self.server.hides, self.server.tokens.get(self.session)
        if url.path == "/ajax/editor":
            if not token or not self.headers["X-Requested-With"]:
                return self.answer({"error": "Entra primero."}, 403)
            boxes = "".join(
                f'<label><input type="checkbox" name="PARA[]" value="{key}"> {name}</label>'
                for key, name in CHARACTERS.items()
            )
            options = "".join(f'<option value="{key}">{name}</option>' for key, name in CHARACTERS.items())
            html = f'<select name="EMISOR">{options}</select><textarea id="TEXTO"></textarea>{boxes}'
            html += '<textarea id="NOTAS"></textarea><button id="enviar">Enviar</button>'
            html += f'<input type="hidden" name="sello" value="{token}">' * (hides == "fragment")
            return self.answer({"html": html, "firma": token if hides == "json" else None})
        scene = SCENES.get(url.path)
        body = "".join(
            f'<div class="mensaje" id="msj{post["id"]}"><div class="pj">{post["by"]}</div>'
            f'<div class="texto">{post["text"]}</div></div>'
            for post in self.server.posts
            if post["scene"] == scene
        )
        head = f'<meta name="csrf" content="{token}">' * (hides == "meta")
        head += f'<script>var ajustes = {{clave: "{token}"}};</script>' * (hides == "script")
        page = f"{head}{body}<script>var escena = {scene};</script>{SCRIPT}" if token else body + LOGIN
        cookie = f"XSRF-TOKEN={quote(token)}; Path=/" if token and hides == "cookie" else None
        return self.answer(f'<html><meta charset="utf-8">{page}</html>', cookie=cookie)

    def do_POST(self):
        fields, server = self.fields(), self.server
        if self.path == "/":
            if fields.get("CLAVE") != [PASSWORD]:
                return self.answer(f"<html>{LOGIN}</html>")
            server.tokens[session := secrets.token_hex(16)] = secrets.token_hex(15) + "=="
            return self.answer("<html>Hola.</html>", cookie=f"sesion={session}; Path=/; HttpOnly")
        token = self.headers["X-XSRF-TOKEN"] or fields.get("sello", [""])[0]
        if token != server.tokens.get(self.session):
            return self.answer({"error": "El formulario ha caducado."}, 403)
        server.tokens[self.session] = secrets.token_hex(15) + "=="
        if "editar" in fields:
            server.posts.pop()
        if text := server.store(fields["TEXTO"][0]):
            server.add(fields["escena"][0], CHARACTERS[fields["EMISOR"][0]], text, fields.get("PARA[]", []))
        return self.answer({"ok": True})

    @property
    def session(self):
        cookie = SimpleCookie(self.headers["Cookie"] or "").get("sesion")
        return cookie and cookie.value

    def fields(self):
        body, kind = self.rfile.read(int(self.headers["Content-Length"])), self.headers["Content-Type"]
        if not kind.startswith("multipart"):
            return parse_qs(body.decode())
        fields = {}
        for part in BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\n\n".encode() + body).iter_parts():
            name = part.get_param("name", header="content-disposition")
            fields.setdefault(name, []).append(part.get_payload(decode=True).decode())
        return fields

    def answer(self, content, status=200, cookie=None):
        is_json = isinstance(content, dict)
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html; charset=utf-8")
        if cookie:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()
        self.wfile.write((json.dumps(content) if is_json else content).encode())

    def log_message(self, *_):
        pass
