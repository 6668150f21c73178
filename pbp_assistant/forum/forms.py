"""Filling in a served form as a browser would, so that its tokens go back whatever their names."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from bs4 import Tag

from pbp_assistant.forum.address import resolve_link
from pbp_assistant.forum.base import Blocked
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.selecting import select_all, select_first
from pbp_assistant.game.phrases import Phrase

_SENT_ONLY_IF_USED = ("submit", "button", "image", "reset", "file")
_BUTTON = "input[type=submit], button:not([type=button], [type=reset])"


@dataclass(frozen=True)
class Submission:
    """A filled form, ready to send. Its fields stay out of `repr`, since they may hold a password."""

    action: str = field(repr=False)
    page_url: str = field(repr=False)
    body: bytes = field(repr=False)
    headers: Mapping[str, str] = field(repr=False, default_factory=dict)
    """Sent beside those of a plain form, or in their place."""
    method: str = "POST"


def find_form(page: Page, field_name: str) -> Tag | None:
    control = page.field(field_name)
    return control.find_parent("form") if control else None


def fill_form(page: Page, form: Tag, values: Mapping[str, str], omit: Collection[str] = ()) -> Submission:
    if page.has_captcha(form):
        raise Blocked(Phrase("posting.captcha", page=page.name))
    served = [(name, value) for name, value in _default_values(form) if name not in values and name not in omit]
    body = urlencode([*served, *values.items()], encoding=page.encoding, errors="xmlcharrefreplace")
    return Submission(resolve_link(page.url, str(form.get("action", ""))), page.url, body.encode())


def default_button(form: Tag) -> dict[str, str]:
    """Return the name and value of the button that pressing Enter would submit."""
    button = select_first(form, _BUTTON)
    return {str(button["name"]): str(button.get("value", ""))} if button and button.get("name") else {}


def _default_values(form: Tag) -> Iterator[tuple[str, str]]:
    for control in select_all(form, "input[name], textarea[name], select[name]"):
        name, kind = str(control["name"]), str(control.get("type", "")).lower()
        if control.has_attr("disabled") or kind in _SENT_ONLY_IF_USED:
            continue
        if control.name == "textarea":
            yield name, control.get_text()
        elif control.name == "select":
            if option := select_first(control, "option[selected]") or select_first(control, "option"):
                yield name, str(option.get("value", option.get_text()))
        elif kind not in ("checkbox", "radio"):
            yield name, str(control.get("value", ""))
        elif control.has_attr("checked"):
            yield name, str(control.get("value", "on"))
