"""The kinds of value that a profile's keys take."""

import re
from typing import Annotated, Any

import soupsieve
from pydantic import AfterValidator, BeforeValidator

_CHILD_ROW = re.compile(r"(?<!tbody)(?<!thead)(?<!\s)\s*>\s*tr(?![\w-])")


def _valid_selector(selector: str) -> str:
    try:
        soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise ValueError(f"this is not a CSS selector ({str(error).splitlines()[0]}).") from None
    return selector


def _through_tbody(selector: str) -> str:
    """Let `table > tr`, written from a page's source, pass the <tbody> that parsing adds."""
    widened = _CHILD_ROW.sub(" > tbody > tr", selector)
    return selector if widened == selector else f"{selector}, {widened}"


def _compiled_regex(pattern: Any) -> Any:
    try:
        return re.compile(pattern) if isinstance(pattern, str) else pattern
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error}).") from None


Selector = Annotated[str, AfterValidator(_valid_selector), AfterValidator(_through_tbody)]
Regex = Annotated[re.Pattern[str], BeforeValidator(_compiled_regex)]
