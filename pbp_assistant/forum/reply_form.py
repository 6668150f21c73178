"""A profile's reply section: how a forum takes a post."""

from typing import Annotated

from pydantic import Field

from pbp_assistant.schema import OneOrMany, Settings


class ReplyForm(Settings):
    url: str
    text: str
    fields: dict[str, str] = Field(default_factory=dict)
    omit: Annotated[tuple[str, ...], OneOrMany] = ()
