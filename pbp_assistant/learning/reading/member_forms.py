"""Finds a forum's forms for logging in and for replying. It only ever opens them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from bs4 import Tag

from pbp_assistant.forum.address import Address, is_same_origin, without_session
from pbp_assistant.forum.base import ForumError
from pbp_assistant.forum.selecting import element_text, select_all, select_first
from pbp_assistant.learning.reading.addresses import without_braces
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.visit import Visit

_LOGIN = re.compile(r"log-?_?in|sign-?_?in|entrar|acceder|conectar|identificar", re.IGNORECASE)
_LOGOUT = re.compile(r"log-?_?out|sign-?_?out|salir|desconectar", re.IGNORECASE)
_REPLY = re.compile(r"reply|respond|compose|post/(?:new|create)", re.IGNORECASE)
_REMEMBER = re.compile(r"remember|auto_?login|recordar|persist", re.IGNORECASE)
_NO_SMILIES = re.compile(r"disable_?smil", re.IGNORECASE)
_NOT_SENDING = re.compile(r"preview|previa|draft|borrador|cancel|save|attach|upload|advanced|discard", re.IGNORECASE)
_BUTTONS = "input[type=submit][name], button[name]:not([type=button], [type=reset])"
_MOST_PAGES = 2


def find_login(sample: Sample, visit: Visit) -> dict[str, Any] | None:
    """The profile's `login` section, from the page that a guest's link leads to, or else from the sample itself."""
    links = [link for link in sample.links if _LOGIN.search(_target(link)) and not _LOGOUT.search(link)]
    for url, page in (*_opened([_without_return(link) for link in links], visit), (sample.url, sample)):
        for form in select_all(page.soup, "form"):
            passwords = select_all(form, "input[type=password][name]")
            name = select_first(form, "input[name]:is([type=text], [type=email], :not([type]))")
            if len(passwords) == 1 and name:
                login = {"url": _target(url), "username": name["name"], "password": passwords[0]["name"]}
                return login | ({"fields": fields} if (fields := _boxes(form, _REMEMBER)) else {})
    return None


def member_mark(page: Tag) -> str | None:
    """The selector of the way to log out, which only a member is shown."""
    for tag, attribute in (("a", "href"), ("form", "action")):
        for element in select_all(page, f"{tag}[{attribute}]"):
            if found := _LOGOUT.search(str(element[attribute])):
                return f'{tag}[{attribute}*="{found[0]}"]'
    return None


def find_reply(sample: Sample, outside: Tag, thread: Address, visit: Visit) -> tuple[dict[str, Any], str] | None:
    """The profile's `reply` section, and the HTML of its form's page. `outside` is the sample without its posts."""
    links = (without_session(sample.resolve(str(link["href"]))) for link in select_all(outside, "a[href]"))
    replies = [link for link in links if _REPLY.search(_target(link)) and "{thread}" in _template(link, thread)]
    pages = [(_template(url, thread), page.soup, page.html) for url, page in _opened(replies, visit)]
    for template, soup, html in (*pages, (None, outside, sample.html)):
        for form in select_all(soup, "form[method=post i]"):
            if (box := select_first(form, "textarea[name]")) and _is_for_thread(form, thread):
                buttons = (b for b in select_all(form, _BUTTONS) if not _NOT_SENDING.search(f"{b} {element_text(b)}"))
                fields = {str(button["name"]): str(button.get("value", "")) or "1" for button in list(buttons)[:1]}
                fields |= _boxes(form, _NO_SMILIES)
                return {"url": template, "text": box["name"]} | ({"fields": fields} if fields else {}), html
    return None


def _is_for_thread(form: Tag, thread: Address) -> bool:
    """Many boards have a chat box on every page. A form with no action is sent to its own page."""
    action = str(form.get("action", "")).partition("#")[0]
    values = (str(field.get("value", "")) for field in select_all(form, "input[type=hidden]"))
    return not action or "{thread}" in _template(action, thread) or thread.parts["thread"] in values


def _opened(links: list[str], visit: Visit) -> Iterator[tuple[str, Sample]]:
    for link in [link for link in dict.fromkeys(links) if is_same_origin(link, visit.url)][:_MOST_PAGES]:
        with suppress(ForumError):  # the GM is told that no form was found
            yield link, visit.fetch(link)


def _boxes(form: Tag, name: re.Pattern[str]) -> dict[str, str]:
    boxes = select_all(form, "input[type=checkbox][name]")
    return {str(box["name"]): str(box.get("value") or "on") for box in boxes if name.search(str(box["name"]))}


def _target(url: str) -> str:
    split = urlsplit(url)
    return without_braces(split.path + (f"?{split.query}" if split.query else ""))


def _without_return(url: str) -> str:
    return re.sub(r"(?i)(?<=[?&])(next|redirect\w*|return\w*|target)=[^&]*&?", "", without_session(url)).rstrip("?&")


def _template(url: str, thread: Address) -> str:
    """The address with a placeholder for each part of the thread's that it repeats, and without its section's id."""
    template = re.sub(r"(?<=[?&])f=\d+&?", "", _target(url)).rstrip("?&")
    for name, part in sorted(thread.parts.items(), key=lambda item: (item[0] != "thread", -len(item[1]))):
        if name not in ("offset", "post"):
            edges = (r"(?<![0-9])", r"(?![0-9])") if part.isdecimal() else ("", "")
            template = re.sub(re.escape(part).join(edges), f"{{{name}}}", template, count=1)
    return template
