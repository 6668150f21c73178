"""Stand-ins for Foroactivo and XenForo on loopback, since neither engine can be run for a test.

They do what the engines' templates and other clients show them to do. Where that is unknown, a comment says so.
"""

import html
import re
from dataclasses import dataclass
from itertools import count
from urllib.parse import parse_qs

import httpx

from tests.forum.loopback import Server, receive, wire

PAGE_SIZE = 3
USERS = {name: f"contraseña-{number}" for number, name in enumerate(["DJ", "Marta", "Íñigo", "Pablo", "Dados"])}
ACCOUNTS = {name: number for number, name in enumerate(USERS, 1)}


@dataclass
class Stored:
    id: int
    author: str
    text: str
    html: str


def redirect(path, status=302, **headers):
    return httpx.Response(status, headers={"Location": path, **headers})


class HostedBoard(Server):
    """A board with one thread, number 7."""

    users = USERS

    def __init__(self):
        super().__init__(self._serve)
        self.posts, self.requests, self.sent = [], [], []
        self.intercept = lambda method, path: None
        """A test's own answer to a request, if it has one."""
        self._ids = count(100, 3)

    def new_thread(self, author, _title, text):
        self.post(author, None, text)
        return f"http://{self.address}{self.path_of(0)}"

    def post(self, author, _thread, text, **options):
        self.posts.append(Stored(next(self._ids), author, text, self.render(text, **options)))
        return self.posts[-1].id

    def _serve(self, connection):
        head, _, body = receive(connection).partition("\r\n\r\n")
        method, path = head.split()[:2]
        self.requests.append(f"{method} {path}")
        cookie = re.search(r"Cookie: .*member=(\d+)", head)
        member = cookie and list(USERS)[int(cookie[1]) - 1]
        fields = parse_qs(body, keep_blank_values=True)
        self.sent += [fields] * ("message" in fields)
        connection.sendall(wire(self.intercept(method, path) or self.answer(method, path, fields, member)))

    def log_in(self, name, password):
        if USERS.get(name) == password:
            return redirect("/", **{"Set-Cookie": f"member={ACCOUNTS[name]}; Path=/"})
        return None

    @property
    def last_offset(self):
        return (len(self.posts) - 1) // PAGE_SIZE * PAGE_SIZE

    def markup(self, text, tags):
        """Only the given tags become HTML, so any other that the bot writes stays in sight."""
        text = re.sub(r"(?s)(?<=\[code]).*?(?=\[/code])", lambda code: code[0].replace("[", "&#91;"), text)
        for tag, shape in tags.items():
            text = re.sub(rf"(?s)\[{tag}](?P<text>.*?)\[/{tag.partition('=')[0]}]", shape, text)
        return text.replace("\n", "<br>")


FOROACTIVO_THEMES = {
    "phpBB2": """<table><tr class="post post--{id}" id="p{id}"><td><span class="name"><a name="{id}"></a>
        <strong>{link}</strong></span></td><td><div class="vote"><div>+</div></div><div class="postbody">
        <div>{text}</div><div class="signature_div">{signature}</div></div></td></tr>
        <tr class="post--{id}"><td>Volver arriba</td></tr></table>""",
    "phpBB3": """<div id="p{id}" class="post row1 post--{id}"><div class="postbody">
        <p class="author">por {link} Hoy a las 9:05</p><div class="content"><div>{text}</div></div>
        <div class="signature_div">{signature}</div></div>
        <div class="postprofile"><dl><dt><strong>{link}</strong></dt></dl></div></div>""",
    "PunBB": """<div class="post post--{id}"><div id="p{id}" class="posthead"><h2>Hoy a las 9:05</h2></div>
        <div class="postbody"><h4 class="username">{link}</h4><div class="post-entry"><div class="entry-content">
        <div class="vote"><div>+</div></div><div><div>{text}</div></div><p>Editado</p></div></div></div>
        <div class="sig-content">{signature}</div></div>""",
    "Invision": """<div id="p{id}" class="post post--{id}"><div class="postbody"><div class="postprofile">
        <div class="popmenubutton"><a href="javascript:void(0);">{name}</a></div></div>
        <p class="author">por {link} Hoy a las 9:05</p>
        <div class="post-entry"><div class="vote"><div>+</div></div><div>{text}</div>Editado</div>
        <div class="signature_div">{signature}</div></div></div>""",
    "ModernBB": """<div id="p{id}" class="post post--{id}"><div class="postprofile"><dl><dt>
        <div class="postprofile-avatar" data-id="{account}"></div><div class="postprofile-name">{name}</div>
        </dt></dl></div><div class="topic-date">Hoy a las 9:05</div><div class="postbody">
        <div class="content"><div>{text}</div></div><div class="signature_div">{signature}</div></div></div>""",
    "AwesomeBB": """<div id="post-{id}" class="post-wrap post--{id}"><div class="post"><div class="post-content">
        {text}<div class="post-signature">{signature}</div></div><span class="post-date">Hoy a las 9:05</span></div>
        <aside><span class="post-author-name">{link}</span></aside></div>""",
}


class Foroactivo(HostedBoard):
    theme = "ModernBB"
    success = "refresh"
    """Other clients report three answers to a stored reply: a "redirect", a "refresh", or a page with a "link"."""

    def path_of(self, offset):
        return f"/t7{f'p{offset}' if offset else ''}-el-faro"

    def render(self, text, smilies=True, as_html=True):
        text = text if as_html else html.escape(text)
        if smilies:
            text = re.sub(r"(?<!\S):D", '<img alt="Very Happy" longdesc="1">', text)
        box = r'<dl class="codebox{}"><dt>{}:</dt><dd>{}</dd></dl>'.format
        tags = {
            "b": r"<strong>\g<text></strong>",
            "i": r"<i>\g<text></i>",
            r"size=([12]\d)": r'<span style="font-size: \1px">\g<text></span>',
            r"url=([^]]+)": r'<a href="\1">\g<text></a>',
            "code": box("", "Código", r"<code>\g<text></code>"),
            "quote": box("", "Alguien escribió", r"\g<text>"),
            "spoiler": box(" spoiler", "Spoiler", r'<div class="spoiler_content">\g<text></div>'),
        }
        return self.markup(text, tags)

    def page(self, body, member, head=""):
        script = f'<script>var _userdata = {{}}; _userdata["session_logged_in"] = {int(bool(member))};</script>'
        return httpx.Response(200, html=f"<html><head>{head}{script}</head><body>{body}</body></html>")

    def information(self, text, member, head=""):
        return self.page(f'<div class="panel"><h1 class="page-title">Información</h1><p>{text}</p></div>', member, head)

    def answer(self, method, path, fields, member):
        if found := re.match(r"/t7(?:p(\d+))?-", path):
            return self._thread(int(found[1] or 0), member)
        if (method, path) == ("POST", "/login"):
            entered = "login" in fields and self.log_in(fields["username"][0], fields["password"][0])
            return entered or self.information("Nombre o contraseña incorrectos.", None)
        if path.startswith("/login"):
            boxes = '<input name="username"><input type="password" name="password"><input type="submit" name="login">'
            return self.page(f'<form action="/login" method="post">{boxes}</form>', None)
        if path.startswith("/post") and not member:
            return redirect("/login?redirect=%2Fpost")
        if method == "POST":
            return self._store(fields, member)
        return self._form("", member) if path == "/post?t=7&mode=reply" else self.page("Índice", member)

    def _thread(self, offset, member):
        def block(number, name, text):
            account = ACCOUNTS.get(name, -1)
            link = f'<a href="/u{account}">{name}</a>' if member and account > 0 else name
            values = {"account": account, "link": link, "text": text, "signature": "[tirada 1d100]"}
            return FOROACTIVO_THEMES[self.theme].format(id=number, name=name, **values)

        # What an offset past the end gives is unknown. The engine's ancestor, phpBB 2, says that there are no posts.
        blocks = [block(post.id, post.author, post.html) for post in self.posts[offset : offset + PAGE_SIZE]]
        if not blocks:
            return self.information("No hay mensajes en este tema.", member)
        blocks.insert(1, block(0, "Contenido patrocinado", "[tirada 1d100]"))
        near = {0, offset - PAGE_SIZE, offset + PAGE_SIZE, self.last_offset} - {offset}
        pager = "".join(f'<a href="{self.path_of(n)}">…</a>' for n in sorted(near) if 0 <= n <= self.last_offset)
        canonical = f'<link rel="canonical" href="http://{self.address}{self.path_of(offset)}">'
        return self.page(f'<p class="pagination">{pager}</p>{"".join(blocks)}', member, canonical)

    def _form(self, text, member):
        hidden = [("auth[]", "uno"), ("auth[]", "dos"), ("mode", "reply"), ("t", 7), ("lt", self.posts[-1].id)]
        error = '<div id="preview" class="error"><p class="center">Hay un mensaje nuevo.</p></div>' * bool(text)
        return self.page(
            f'{error}<form action="/post" method="post" enctype="multipart/form-data"><input name="subject">'
            f'<textarea name="message">{html.escape(text)}</textarea>'
            + "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in hidden)
            + '<input type="submit" name="preview"><input type="submit" name="post">'
            '<select name="post_dice_0"><option value="1">D6</option></select><input name="nb_rolls_0" value="1">'
            '<input type="checkbox" name="disable_bbcode" checked></form>',
            member,
        )

    def _store(self, fields, member):
        [text] = fields["message"]
        if fields["auth[]"] != ["uno", "dos"] or "post" not in fields:
            return self.information("Sesión no válida.", member)
        if fields["lt"] != [str(self.posts[-1].id)]:
            return self._form(text, member)  # The real page is unknown.
        options = {"smilies": "disable_smilies" not in fields, "as_html": "disable_html" not in fields}
        number = self.post(member, None, text, **options)
        if self.success == "redirect":
            return redirect(f"{self.path_of(self.last_offset)}#{number}")
        link = f"/viewtopic?t=7&amp;topic_name#{number}"
        refresh = f'<meta http-equiv="refresh" content="3;url={link}">' * (self.success == "refresh")
        return self.information(f'Mensaje guardado. <a href="{link}">Verlo</a>', member, refresh)


class XenForo(HostedBoard):
    friendly = True
    # Each spelling, and the one that its picture's alt shows. No option of the form turns them off.
    SMILIES = ":) :-) (:|;)|:(|:mad: >:( :@|:cool: 8-)|:p :P :-p :-P|:D|:eek: :o|o_O O_o o.O O.o|(y)|(n)"

    def link(self, route):
        return f"/{route}" if self.friendly else f"/index.php?{route}"

    def path_of(self, offset):
        return self.link(f"threads/el-faro.7/{f'page-{offset // PAGE_SIZE + 1}' if offset else ''}")

    def render(self, text):
        alts = {html.escape(code): group.split()[0] for group in self.SMILIES.split("|") for code in group.split()}
        smiley = "|".join(map(re.escape, sorted(alts, key=len, reverse=True)))
        text = re.sub(smiley, lambda code: f'<img class="smilie" alt="{alts[code[0]]}">', html.escape(text, False))
        title = '<div class="bbCodeBlock-title">{}:</div>'.format
        tags = {
            "b": r"<b>\g<text></b>",
            "i": r"<i>\g<text></i>",
            "size=[1-7]": r'<span style="font-size: 12px">\g<text></span>',
            r"url=([^]]+)": r'<a href="\1">\g<text></a>',
            "code": rf'<div class="bbCodeBlock--code">{title("Code")}<pre><code>\g<text></code></pre></div>',
            "quote": rf'<blockquote class="bbCodeBlock--quote">{title("Alguien dijo")}\g<text></blockquote>',
            "spoiler": r'<div class="bbCodeSpoiler"><button class="bbCodeSpoiler-button">Spoiler</button>'
            r'<div class="bbCodeBlock--spoiler">\g<text></div></div>',
        }
        return self.markup(text, tags)

    def page(self, body, member, status=200, template="", head=""):
        root = f'<html data-template="{template}" data-logged-in="{str(bool(member)).lower()}">'
        content = f'<div class="p-body-pageContent">{body}</div>'
        return httpx.Response(status, html=f"{root}<head>{head}</head><body>{content}</body></html>")

    def error(self, text, member="Dados", status=400):
        return self.page(f'<div class="blockMessage">{text}</div>', member, status, "error")

    def answer(self, method, path, fields, member):
        route = path.removeprefix("/").removeprefix("index.php?")
        if method == "POST" and fields.get("_xfToken") != ["firma"]:
            return self.error("Security error occurred.", member)
        if route == "login/login":
            return self.log_in(fields["login"][0], fields["password"][0]) or self._login_form("Incorrect password.")
        if route == "login/":
            return self._login_form()
        if found := re.fullmatch(r"posts/(\d+)/|threads/7/latest", route):
            return self._jump(int(found[1] or self.posts[-1].id), member)
        if found := re.fullmatch(r"threads/(?:el-faro\.)?7/(?:page-(\d+))?", route):
            offset = min((int(found[1] or 1) - 1) * PAGE_SIZE, self.last_offset)
            return self._thread(offset, member) if path == self.path_of(offset) else redirect(self.path_of(offset), 301)
        if route.endswith("reply") and not member:
            return self._login_form("You must be logged-in to do that.", 403)
        if route.endswith("/add-reply"):
            [text] = fields["message"]
            if len(text) > 10_000:
                return self.error("Please enter a message with no more than 10000 characters.")
            return redirect(self.link(f"posts/{self.post(member, None, text)}/"), 303)
        if route == "threads/7/reply":
            boxes = '<textarea name="message_html"></textarea><noscript><textarea name="message"></textarea></noscript>'
            return self.page(self._form("threads/el-faro.7/add-reply", boxes), member)
        return self.page("Forums", member)

    def _form(self, route, boxes):
        token = '<input type="hidden" name="_xfToken" value="firma">'
        return f'<form action="{self.link(route)}" method="post">{boxes}{token}<button>Send</button></form>'

    def _login_form(self, error="", status=200):
        form = self._form("login/login", '<input name="login"><input type="password" name="password">')
        notice = f'<div class="blockMessage blockMessage--error">{error}</div>' * bool(error)
        return self.page(notice + form, None, status, "login")

    def _jump(self, number, member):
        ids = [post.id for post in self.posts]
        if number not in ids:
            return self.error("The requested post could not be found.", member, 404)
        return redirect(f"{self.path_of(ids.index(number) // PAGE_SIZE * PAGE_SIZE)}#post-{number}", 301)

    def _thread(self, offset, member):
        posts = "".join(
            f'<article class="message message--post" id="js-post-{post.id}"><h4 class="message-name">'
            f'<a class="username" href="{self.link(f"members/x.{ACCOUNTS[post.author]}/")}">{post.author}</a></h4>'
            f'<article class="message-body"><div class="bbWrapper">{post.html}</div></article>'
            '<aside class="message-signature"><div class="bbWrapper">[tirada 1d100]</div></aside></article>'
            for post in self.posts[offset : offset + PAGE_SIZE]
        )
        pager = f'<a class="pageNav-jump--next" href="{self.path_of(offset + PAGE_SIZE)}">Next</a>'
        canonical = f'<link rel="canonical" href="http://{self.address}{self.path_of(offset)}">'
        return self.page(posts + pager * (offset < self.last_offset), member, head=canonical)
