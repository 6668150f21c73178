"""What an edit to a post's tags means. Tags are compared, not markup, and each keeps the number it was first given."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pbp_assistant.game.grammar import tidy
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.words import fold


class Status(StrEnum):
    PLAYED = "played"  # it rolled or changed something, and stands
    ANSWERED = "answered"  # such as [estado]: nothing is lost if it is swapped for another
    WAITING = "waiting"
    HELD = "held"
    REFUSED = "refused"
    LAPSED = "lapsed"  # an order that was replaced or failed at its turn
    WITHDRAWN = "withdrawn"  # edited out while it waited
    IGNORED = "ignored"  # added too late, or from before the bot's time


@dataclass
class KnownTag:
    number: int
    typed: str
    wording: str
    status: Status
    read_with: str = ""
    """For a tag that reads its post, a fingerprint of the text that it read."""


@dataclass(frozen=True)
class EditPlan:
    to_run: dict[int, Bracket]
    tell_gm: bool
    """Whether something played was changed or removed, or something was added too late."""
    repeats: Sequence[str] = ()
    """What its author had already seen played, if the edit may bring another roll."""


def cause_of(thread: str, post: int, number: int) -> str:
    return f"t{thread}.p{post}.{number}"


def wording(bracket: Bracket) -> str:
    """A tag's text, normalised for comparing."""
    return fold(tidy(bracket.inside[:1000])) + "]" * (bracket.closed + bracket.member) + "." * bracket.too_deep


def _gist(worded: str) -> str:
    """A wording without commas and spaces. They may mend a refused tag, but are no change to one that was played."""
    return worded.replace(",", "").replace(" ", "").replace(".", "")


def number_new(known: list[KnownTag], bracket: Bracket, status: Status = Status.HELD) -> int:
    """Add a tag to the known ones, and give its number."""
    known.append(KnownTag(len(known) + 1, bracket.typed[:500], wording(bracket), status))
    return len(known)


def not_ignored(known: Sequence[KnownTag], brackets: Sequence[Bracket]) -> list[Bracket]:
    statuses = {tag.wording: tag.status for tag in known}
    return [bracket for bracket in brackets if statuses.get(wording(bracket)) != Status.IGNORED]


def plan_edit(
    known: list[KnownTag], brackets: Sequence[Bracket], *, is_latest: bool, played_later: Sequence[str]
) -> EditPlan:
    """Decide which tags of an edited post to play. `known` gains the new tags, and the new wording of those to play.

    `played_later` has the tags of its author's later posts.
    """
    worded = {tag.number: _gist(tag.wording) for tag in known if tag.status is not Status.REFUSED}
    pairs = _paired(known, brackets)
    played = [tag for tag in known if tag.status is Status.PLAYED]
    still_open = any(tag.status in (Status.WAITING, Status.HELD) for tag in known)
    tell_gm = any(all(tag is not other for other in pairs.values()) for tag in played)
    to_run = {}
    for position, bracket in enumerate(brackets):
        tag = pairs.get(position)
        if tag is None:
            if not played and (is_latest or still_open):
                to_run[number_new(known, bracket)] = bracket
            else:
                number_new(known, bracket, Status.IGNORED)
                tell_gm = True
        elif tag.status in (Status.PLAYED, Status.IGNORED):
            tell_gm |= _gist(tag.wording) != _gist(wording(bracket))
        elif tag.wording != wording(bracket) or tag.status in (Status.WAITING, Status.HELD, Status.WITHDRAWN):
            tag.typed, tag.wording = bracket.typed[:500], wording(bracket)
            to_run[tag.number] = bracket
    for tag in known:
        if tag.status in (Status.WAITING, Status.HELD) and tag.number not in to_run:
            tag.status = Status.WITHDRAWN
    # A slip or a pass planted beside a roll must not serve, unremarked, as a spare one.
    is_changed = any(worded.get(number) != _gist(wording(bracket)) for number, bracket in to_run.items())
    return EditPlan(to_run, tell_gm, [*(tag.typed for tag in played), *played_later] if is_changed else [])


def read_again(known: list[KnownTag], to_run: dict[int, Bracket], bracket: Bracket, text: str) -> None:
    """See that a tag which reads its post is played if that text has changed, though the tag has not."""
    same = [tag for tag in known if _gist(tag.wording) == _gist(wording(bracket))]
    planned = [tag for tag in same if to_run.pop(tag.number, None)]
    if planned or not same or same[-1].read_with != text:
        # A cause is spent once, so only a tag that was never played keeps its number.
        is_unspent = same and same[-1].status not in (Status.ANSWERED, Status.PLAYED)
        number = same[-1].number if is_unspent else number_new(known, bracket)
        to_run[number], known[number - 1].read_with = bracket, text


def _paired(known: list[KnownTag], brackets: Sequence[Bracket]) -> dict[int, KnownTag]:
    """Match the tags now in the post to the known ones, by text and then by position. Of twins, the played one wins."""
    left = sorted(known, key=lambda tag: tag.status is not Status.PLAYED)
    pairs: dict[int, KnownTag] = {}
    for position, bracket in enumerate(brackets):
        wanted = _gist(wording(bracket))
        if same := next((tag for tag in left if _gist(tag.wording) == wanted), None):
            pairs[position] = same
            left.remove(same)
    left = [tag for tag in known if tag in left and tag.status is not Status.ANSWERED]
    unpaired = [position for position in range(len(brackets)) if position not in pairs]
    if len(unpaired) < len(left):
        left.sort(key=lambda tag: tag.status not in (Status.WAITING, Status.HELD, Status.REFUSED))
    return pairs | dict(zip(unpaired, left, strict=False))
