"""The base of everything that users write in YAML: config, sheets, scripts and profiles."""

import re
from datetime import timedelta
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from pbp_assistant.words import fold, likely


class FieldError(ValueError):
    """Raised by a validator to point at a key below the one being validated, so that its line is reported."""

    def __init__(self, problem: str, *path: str | int) -> None:
        super().__init__(problem)
        self.path = path


class Settings(BaseModel):
    """Scalars arrive as text, so `007` stays a name and `21:30` an hour until a field's type says otherwise."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        tidy = {}
        for typed, value in data.items():
            key = re.sub("[ -]", "_", fold(typed))
            if key not in known and key not in cls.model_fields:
                guess = likely(key, known)
                cure = f"Did you mean '{guess}'?" if guess else f"The keys here are: {', '.join(known)}."
                raise FieldError(f"unknown key. {cure}", typed)
            if key in tidy:
                raise FieldError("this key is given twice. Keep one.", typed)
            tidy[key] = value
        return tidy


def _folded(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _yes_no(value: Any) -> Any:
    return _folded(value) == "si" or _folded(value)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


_SECONDS = {"s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


def parse_duration(text: str) -> timedelta:
    found = re.fullmatch(r"(\d{1,5}(?:[.,]\d{1,2})?) ?(s|min|m|h|d)(?:oras?|ours?|ias?|ays?|utos?|utes?)?", fold(text))
    if not found:
        raise ValueError("write a length of time with its unit, such as 30s, 5m, 48h or 3d.")
    return timedelta(seconds=float(found[1].replace(",", ".")) * _SECONDS[found[2]])


def _duration(value: Any) -> Any:
    return parse_duration(value) if isinstance(value, str) else value


AnyCase = BeforeValidator(_folded)
"""For a choice among words: `Annotated[Literal["a", "b"], AnyCase]`."""
OneOrMany = BeforeValidator(_listed)
"""For a list that may be written as its only item."""
YesNo = Annotated[bool, BeforeValidator(_yes_no)]
Duration = Annotated[timedelta, BeforeValidator(_duration)]
