"""Finding the tag that offers a pasted sheet, and the text that goes with it."""

import re
from collections.abc import Sequence

from pbp_assistant.game.addressing import Source
from pbp_assistant.game.game import Game
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.understanding import Understanding
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.posts.spans import LIVE_ZONES, Span, Zone, text_of
from pbp_assistant.words import fold

_FEWEST_FIGURES = 3
_ITS_WORDS = "ficha|hoja|personaje|pj|sheet|character"


def tag_among(game: Game, source: Source, tags: Sequence[Bracket]) -> Bracket | None:
    speaker = Speaker(game, source)
    # Reading a tag again costs milliseconds, and each wording of this one has one of these words.
    for tag in (tag for tag in tags if re.search(_ITS_WORDS, fold(tag.inside))):
        it = Understanding(speaker, tag)
        verbs = [it.manual.given.verb] if it.manual.given else []
        verbs += [] if it.manual.order else [each.reading.form.verb for each in it.readings.all]
        if any(verb.id == "new_sheet" for verb in verbs):
            return tag
    return None


def without_labels(tags: Sequence[Bracket], spans: Sequence[Span]) -> list[Bracket]:
    """In a sheet, the bracket of `Rayo 9d [ataque]` is no order."""
    labels = {" ".join(found.split()) for found in re.findall(r"\dd?6? ?(\[[^][\d]*\])", text_of(spans))}
    return [tag for tag in tags if tag.typed not in labels or re.search(_ITS_WORDS, fold(tag.inside))]


def text_beside(tag: Bracket, parts: Sequence[Sequence[Span]], tags: Sequence[Bracket]) -> str:
    """The reply that holds the tag, without its tags. A quote counts only if there is no sheet outside it."""
    part = next((part for part in reversed(parts) if tag.typed in " ".join(text_of(part).split())), parts[-1])
    typed = {each.typed for each in tags}
    for zones in ((*LIVE_ZONES, Zone.CODE), (*LIVE_ZONES, Zone.CODE, Zone.QUOTE)):
        text = "".join(span.text if span.zone in zones else "\n" * (span.zone is Zone.QUOTE) for span in part)
        text = re.sub(r"\[[^][]*\]", lambda found: "" if " ".join(found[0].split()) in typed else found[0], text)
        if len(re.findall(r"\d+", text)) >= _FEWEST_FIGURES:
            break
    return text
