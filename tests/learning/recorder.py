"""Posts on the late editor as its script does, and writes down what a browser would."""

import base64
import re
import time
from datetime import UTC, datetime
from urllib.parse import unquote

import httpx

from tests.learning.late_editor import PASSWORD, SCENES

BY_SCRIPT = {"X-Requested-With": "XMLHttpRequest"}


def record(forum, scene="muelle", recipients=("11", "12"), text="pbpprueba", **more):
    path, entries = f"/partida/faro/{scene}", []
    with httpx.Client(base_url=forum.root, verify=False, trust_env=False) as browser:

        def send(kind, method, url, **options):
            request = browser.build_request(method, url, **options)
            body, started = request.read().decode(), datetime.now(UTC)
            cookies = [{"name": name, "value": value} for name, value in browser.cookies.items()]
            entries.append(_entry(kind, request, body, cookies, started, response := browser.send(request)))
            return response

        send("document", "POST", "/", data={"ACCESO": "Dados", "CLAVE": PASSWORD})
        send("document", "GET", path, headers={"Accept": "text/html,application/xhtml+xml"})
        headers = {**BY_SCRIPT, "Referer": forum.root + path}
        editor = send("fetch", "GET", f"/ajax/editor?escena={SCENES[path]}&_={time.time() * 1000:.0f}", headers=headers)
        fields = {"TEXTO": f"<p>{text}</p>", "escena": SCENES[path], "EMISOR": "31", "PARA[]": list(recipients), **more}
        if hidden := re.search(r'name="sello" value="(.*?)"', editor.json()["html"]):
            fields["sello"] = hidden[1]
        else:
            headers["X-XSRF-TOKEN"] = unquote(forum.tokens[browser.cookies["sesion"]])
        send("fetch", "POST", "/ajax/publicar", data=fields, files={"adjunto": ("vacío.txt", b"")}, headers=headers)
    return {"log": {"entries": entries}}


def _entry(kind, request, body, cookies, started, response):
    headers = [{"name": name, "value": value} for name, value in request.headers.items()]
    posted = {"postData": {"mimeType": request.headers["Content-Type"], "text": body}} if body else {}
    content = {"mimeType": response.headers["Content-Type"], "text": response.text}
    return {
        "_resourceType": kind,
        "startedDateTime": started.isoformat(),
        "request": {
            "method": request.method,
            "url": str(request.url),
            "headers": headers,
            "cookies": cookies,
            **posted,
        },
        "response": {"status": response.status_code, "content": content},
    }


def as_chrome_after_leaving_the_page(entry):
    entry["request"]["cookies"] = []
    entry["request"]["headers"] = [each for each in entry["request"]["headers"] if each["name"] != "cookie"]
    del entry["response"]["content"]["text"]


def as_firefox(entry):
    del entry["_resourceType"]
    content = entry["response"]["content"]
    content |= {"encoding": "base64", "text": base64.b64encode(content["text"].encode()).decode()}
