"""Brackets that are known by their shape, and are no order of the game: a yes, a heading, a status line."""

from pbp_assistant.game.reading.matching import Matcher, Sentence
from pbp_assistant.game.vocabulary import FIGURE


def is_yes(sentence: Sentence, *, is_asked: bool) -> bool:
    """A word such as "vale" is one only while there is a question. Nothing but courtesies may go with it."""
    said = [n for n, token in enumerate(sentence.tokens) if token.kind != "sign" or token.word == "?"]
    agrees = [sentence.is_in("yes", n) or (is_asked and sentence.is_in("agreement", n)) for n in said]
    return any(agrees) and all(yes or sentence.is_in("with_a_yes", n) for n, yes in zip(said, agrees, strict=True))


def offers_a_choice(sentence: Sentence) -> bool:
    """Whether an "or" leads to something that points can buy."""
    choices = (n for n in range(len(sentence.tokens)) if sentence.is_in("or", n))
    return any(sentence.is_in("purchase", n + ahead) for n in choices for ahead in (1, 2))


def is_out_of_play(matcher: Matcher) -> bool:
    """A note to the other players, a heading, a lone figure, or a closing tag of the forum's."""
    tokens = matcher.sentence.tokens
    if not tokens or (tokens[0].word == "/" and len(tokens) <= 2):
        return True
    is_figure = FIGURE.fullmatch(matcher.sentence.text) and all(token.kind != "dice" for token in tokens)
    return bool(is_figure or matcher.at("out_of_play", 0))


def is_wholly(matcher: Matcher, part: str) -> bool:
    found = matcher.at(part, 0)
    return found is not None and all(token.kind == "sign" for token in matcher.sentence.tokens[found.end :])


def is_a_status_line(sentence: Sentence) -> bool:
    """Such as "Épica 3 | Salud 70" or "Tirada de combate: 9", with which players sign their posts."""
    kinds = [token.kind for token in sentence.tokens]
    has_a_gauge = any(sentence.is_in("status", n) for n in range(1, len(kinds)))
    ends_in_a_figure = len(kinds) > 3 and kinds[-1] == "number" and sentence.tokens[-2].word == ":"
    return "number" in kinds and "dice" not in kinds and (has_a_gauge or ends_in_a_figure)


def is_all_plain_words(sentence: Sentence) -> bool:
    return sentence.text[1:].islower() and all(token.kind == "word" for token in sentence.tokens)


def starts_with_a_known_verb(sentence: Sentence) -> bool:
    return not sentence.is_in("as", 0) and any(key.endswith("*") for keys in sentence.keys[:1] for key in keys)
