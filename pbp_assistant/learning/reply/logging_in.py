"""Finds a forum's login form, for a profile that has none."""

import re

from pbp_assistant.forum.address import is_same_origin, resolve_link
from pbp_assistant.forum.browser import Browser
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import LoginForm
from pbp_assistant.forum.selecting import element_text, select_all
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.learning.reply.har import CannotLearn
from pbp_assistant.learning.reply.writing import local_address

_LOGIN = re.compile(
    r"(?i)\b(log ?in|sign[ _-]?in|entrar|acced?er|acceso|iniciar sesi.n|identif.car?[st]e|conectarse)\b"
)
_NAME_BOX = "input[name]:is([type=text i], [type=email i], :not([type]))"


def find_login(browser: Browser, root: str) -> LoginForm:
    front = browser.get(root)
    if login := _form_in(front):
        return login
    links = (
        link for link in select_all(front.soup, "a[href]") if _LOGIN.search(f"{link['href']} {element_text(link)}")
    )
    urls = dict.fromkeys(resolve_link(front.url, str(link["href"])) for link in links)
    for url in [url for url in urls if is_same_origin(url, root)][:3]:
        if login := _form_in(browser.get(url)):
            return login
    raise CannotLearn(Phrase("recording.no_login_form", forum=root))


def _form_in(page: Page) -> LoginForm | None:
    for form in select_all(page.soup, "form"):
        names, passwords = select_all(form, _NAME_BOX), select_all(form, "input[name][type=password i]")
        if names and len(passwords) == 1:  # a form to register asks twice
            return LoginForm(
                url=local_address(page.url), username=str(names[0]["name"]), password=str(passwords[0]["name"])
            )
    return None
