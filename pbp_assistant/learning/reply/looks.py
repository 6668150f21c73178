"""What a field's name and value look like. One sample allows only a guess, which the GM and a trial post then check."""

import re

_TOKEN_NAME = re.compile(r"(?i)token|[cx]srf|nonce|sess|sesi|secret|hash|signature|auth(?!or\b|or_)|key\b|(\b|_)sid\b")
_PASSWORD_NAME = re.compile(r"(?i)passw|\bpass\b|pwd|\bclave\b|contrase")
_MOVING_NAME = re.compile(r"(?i)last|[uú]ltim|seq|cur_|^lt$")
_UUID = re.compile(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def is_token_name(name: str) -> bool:
    return bool(_TOKEN_NAME.search(name))


def is_password_name(name: str) -> bool:
    return bool(_PASSWORD_NAME.search(name))


def is_moving_name(name: str) -> bool:
    """Whether it names a number that changes as the thread grows, such as that of its last post."""
    return bool(_MOVING_NAME.search(name))


def is_uuid(value: str) -> bool:
    return bool(_UUID.fullmatch(value))


def is_random(value: str) -> bool:
    def is_jumble(run: str) -> bool:
        switches = len(re.findall(r"(?=\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z])", run))
        return switches >= 4 or (switches >= 1 and bool(re.fullmatch("[0-9a-f]+", run)))

    return " " not in value and (is_uuid(value) or any(map(is_jumble, re.findall(r"[A-Za-z0-9+/]{8,}", value))))


def is_secret(name: str, value: str) -> bool:
    return is_random(value) or (is_token_name(name) and len(value) >= 6 and " " not in value)


def clock_blank(value: str, moment: float) -> str | None:
    """The blank that stands for a value, if it is the time of the recording, give or take a day."""
    if value.isdecimal() and len(value) in (10, 13) and abs(int(value[:10]) - moment) < 86_400:
        return "now" if len(value) == 10 else "now_ms"
    return None
