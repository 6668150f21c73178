"""Questions about odds, such as "¿qué probabilidad tengo de darle al Ogro?". None is ever the order that it names."""

from pbp_assistant.game.reading.matching import Matcher
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.words import fold


def order_asked_about(matcher: Matcher, speaker: Speaker) -> str | None:
    """The order's own words, which may be none. None if the bracket is no such question."""
    if not (asking := _words_that_ask(matcher, speaker)):
        return None
    tokens, text = matcher.sentence.tokens, ""
    position = int(tokens[0].word in ("si", "if"))
    while position < len(tokens):
        token, found = tokens[position], matcher.at("as_an_order", position)
        if position in asking or token.word in "¿?":
            text, found = f"{text} ", None
        else:
            is_joined = token.start == tokens[position - 1].end
            text += ("" if is_joined else " ") + (found.text if found else token.typed)
        position = found.end if found else position + 1
    return " ".join(text.replace("( )", "").split()).strip(" ,")


def is_idle_talk(matcher: Matcher) -> bool:
    """Whether one that names no order may be prose, as "probabilidad de lluvia" and "odds and ends" are."""
    is_asked = _has_a_mark(matcher) or any(matcher.anywhere("asks_odds"))
    return not (is_asked and any(matcher.anywhere("about_me")))


def _has_a_mark(matcher: Matcher) -> bool:
    return any(token.word in "¿?" for token in matcher.sentence.tokens)


def _words_that_ask(matcher: Matcher, speaker: Speaker) -> range | None:
    """A word with other uses, such as "chance", asks only where it opens the bracket or stands apart."""
    sentence, tokens = matcher.sentence, matcher.sentence.tokens
    idioms = {n for start, found in matcher.anywhere("odds_idiom") for n in range(start, found.end)}
    for start, found in [*matcher.anywhere("asks_odds"), *matcher.anywhere("odds")]:
        first = next(n for n in range(start + 1) if _past(matcher, "before_odds", n, start) == start)
        end = _past(matcher, "after_odds", found.end, len(tokens))
        is_apart = end == len(tokens) and any(token.word in ",.;(-" for token in tokens[max(first - 1, 0) : start])
        is_placed = not first or tokens[first - 1].word == ":" or is_apart or _has_a_mark(matcher)
        is_outright = sentence.is_in("only_odds", start) and not _is_in_a_name(tokens[start].word, speaker)
        if start not in idioms and (is_placed or is_outright or matcher.at("asks_odds", start)):
            return range(first, end)
    return None


def _is_in_a_name(word: str, speaker: Speaker) -> bool:
    """As in a power called Control de Probabilidad."""
    playing = filter(speaker.may_play, [*speaker.own, *speaker.sides])
    terms = (name for who in playing for terms, _ in speaker.terms(who).values() for name in terms.spellings)
    return word in speaker.known_words or any(word in fold(name).split() for name in terms)


def _past(matcher: Matcher, part: str, position: int, limit: int) -> int:
    """Where a run of such words ends."""
    while (found := matcher.at(part, position)) and found.end <= limit and not matcher.at("as_an_order", position):
        position = found.end
    return position
