"""Who may be the one that acts: someone whom the bracket names, or someone whom its writer plays."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.reading.matching import Matcher
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.state import CharacterId

MOST_NAMED = 4


@dataclass(frozen=True)
class Subject:
    who: CharacterId | None
    positions: range = range(0)
    """Where it is named, if it is."""
    doubt: Phrase | None = None
    is_stated: bool = False
    """A colon, a "como" or a "para" says that it acts, whatever the person of the verb."""


NOBODY = Subject(None)


def subjects(matcher: Matcher, speaker: Speaker) -> list[Subject]:
    named = list(_named(matcher, speaker))[:MOST_NAMED]
    if named and named[0].positions[0] == 0 and matcher.sentence.tokens[named[0].positions[-1]].word == ":":
        return [NOBODY, named[0]] if speaker.source.is_gm else named[:1]
    npcs = [who for who in speaker.sides if speaker.source.is_gm and who not in speaker.players]
    unnamed = [who for who in speaker.own or npcs if speaker.own == [who] or all(who != each.who for each in named)]
    if any(subject.who in speaker.own or (speaker.source.is_gm and subject.positions[0] <= 1) for subject in named):
        unnamed = [who for who in unnamed if speaker.own == [who]]
    return [NOBODY, *named, *map(Subject, unnamed)]


def _named(matcher: Matcher, speaker: Speaker) -> Iterator[Subject]:
    sentence, inside = matcher.sentence, 0
    for start, found in matcher.anywhere("name"):
        before = next((n for n in reversed(range(start)) if not sentence.is_in("article", n)), -1)
        is_theirs = speaker.source.is_gm or found.people[0] in speaker.own
        is_introduced = sentence.is_in("as", before) or (is_theirs and sentence.is_in("on_behalf", before))
        if start >= inside and (is_introduced or not sentence.is_in("preposition", before)):
            has_colon = found.end < len(sentence.tokens) and sentence.tokens[found.end].word == ":"
            positions = range(before if is_introduced else before + 1, found.end + has_colon)
            yield Subject(found.people[0], positions, found.doubt, is_introduced or has_colon)
        inside = max(inside, found.end)
