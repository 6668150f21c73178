"""What an audit can find. The names of the kinds are in the JSON of `pbp verify`, and never change."""

from enum import StrEnum
from typing import Any

from pbp_assistant.game.phrases import Phrase


class Failure(StrEnum):
    """What an honest bot's thread cannot show."""

    CHANGED_FACE = "changed_face"
    BAD_PROOF = "bad_proof"
    BAD_CAUSE = "bad_cause"
    REUSED = "reused"
    GAP = "gap"
    CHANGED_KEY = "changed_key"
    NO_KEY = "no_key"
    STRANGER = "stranger"
    NO_RECEIPT = "no_receipt"
    NOT_SHOWN = "not_shown"


class Note(StrEnum):
    """What has an honest explanation, which only the table can confirm."""

    IMITATION = "imitation"
    OTHER_KEY = "other_key"
    NO_TAG = "no_tag"
    REPLAYED = "replayed"
    PRIVATE_ORDER = "private_order"
    HIDDEN = "hidden"
    NO_ROLL = "no_roll"
    OUT_OF_VIEW = "out_of_view"


class Finding:
    """A failure or a note about one post. `wording` picks among the phrases of a kind that has several."""

    def __init__(self, kind: Failure | Note, post: int, wording: str = "", /, **values: Any) -> None:
        self.kind = kind
        self.post = post
        self.phrase = Phrase(".".join(filter(None, ["audit", kind, wording])), **values)

    def __repr__(self) -> str:
        return f"Finding({self.kind}, post {self.post}, {self.phrase})"
