"""Mending a slip of the finger in a word of the game, so that the mended order can be suggested."""

from collections.abc import Collection, Iterable

from pbp_assistant.game.reading.matching import Sentence
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.slips import is_slip_of
from pbp_assistant.game.state import CharacterId
from pbp_assistant.words import likely

SHORTEST = 3


def mended(
    sentence: Sentence, speaker: Speaker, actors: Iterable[CharacterId | None], understood: Collection[int]
) -> tuple[str, set[int]]:
    """The text with its near misses put right, and the positions of those."""
    indexes = [index for actor in actors if speaker.may_play(actor) for _, index in speaker.terms(actor).values()]
    own = speaker.known_words.union(*(index.words for index in indexes))
    text, slips = sentence.text, set()
    for position, token in reversed(list(enumerate(sentence.tokens))):
        if (
            position in understood
            or sentence.keys[position]
            or token.kind != "word"
            or len(token.word) < SHORTEST
            or token.word in own
        ):
            continue
        names = [word for word in own if is_slip_of(token.word, word, freely=token.is_capital)]
        near = names or [word for word in speaker.lexicon.misspellable if is_slip_of(token.word, word)]
        if meant := likely(token.word, sorted(near), cutoff=0):
            text = text[: token.start] + meant + text[token.end :]
            slips.add(position)
    return text, slips
