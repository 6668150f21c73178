"""The tags that may have been meant by one that was refused, the likeliest first. None has been tried."""

from collections.abc import Iterator
from itertools import islice, product

from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.reading import reader
from pbp_assistant.game.understanding import MOST_TRIALS, Understanding

_OF_EACH_READING = 3


def guesses(refused: Understanding) -> list[str]:
    return list(dict.fromkeys(islice(_guesses(refused), 10 * MOST_TRIALS)))[:MOST_TRIALS]


def _guesses(refused: Understanding) -> Iterator[str]:
    manual = refused.by_the_manual
    if not refused.bracket.closed:
        yield f"[{refused.text}]"
    if isinstance(manual, Refusal) and (mended := manual.phrase.values.get("guess")):
        yield mended
        yield from (f"[{each.reading.tag()}]" for each in reader.read(mended[1:-1], refused.speaker).playable)
    if not refused.readings.playable:
        yield from _as_two_orders(refused)
    for each in refused.readings.all:
        reading = each.reading
        if not (each.doubt and each.doubt.key == "wording.negated"):
            for guess in islice(product(*map(reading.choices, reading.missing)), _OF_EACH_READING):
                yield f"[{reading.tag(dict(zip(reading.missing, guess, strict=True)))}]"


def _as_two_orders(refused: Understanding) -> Iterator[str]:
    """The halves on either side of an "and", or two names with one order."""
    sentence, speaker = refused.readings.sentence, refused.speaker
    last = len(sentence.tokens)
    joints = [n for n in range(1, last - 1) if sentence.is_in("joiner", n) or sentence.tokens[n].word in ",;"]
    for joint in joints[:_OF_EACH_READING] if refused.readings else ():
        first, second = (reader.read(sentence.typed(*span), speaker) for span in ((0, joint), (joint + 1, last)))
        if second.playable and not first and (subject := second.playable[0].reading.subject).positions:
            order = second.sentence.typed(subject.positions[-1] + 1, len(second.sentence.tokens))
            first = reader.read(f"{first.sentence.text} {order}", speaker)
        if first.playable and second.playable:
            yield f"[{first.playable[0].reading.tag()}] [{second.playable[0].reading.tag()}]"
