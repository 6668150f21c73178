"""Telling tags from prose, and finding their verb."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher

from pbp_assistant.game.grammar import MAX_TAG_LENGTH, Tag, match, tidy
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Verb
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.words import fold, likely

_SUBJECT = r"(?:como|as) ([^:]+):(.*)"
_TAG_LIKE = re.compile(r"\d|\b(?:dif|vs|contra)\b|\+|(?:^| )[A-ZÁÉÍÓÚÑ]")


class Vocabulary:
    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.verbs = tuple(verbs)
        self._verbs = {word: verb for verb in self.verbs for word in verb.words}
        self._spellings = {fold(word): word for word in self._verbs}
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._pattern = rf"({'|'.join(map(re.escape, longest_first))})(?![a-z])[ :=]*(.*?)[ .]*"

    def verb_of(self, tag: Tag) -> Verb:
        return self._verbs[tag.verb]

    def is_tag(self, bracket: Bracket) -> bool:
        """Whether the bot would act on this bracket or refuse it."""
        try:
            return self.read(bracket) is not None
        except Refusal:
            return True

    def read(self, bracket: Bracket) -> Tag | None:
        """None for prose, such as [risas]."""
        text = tidy(bracket.inside[: MAX_TAG_LENGTH + 1])
        if not bracket.closed:
            if (tag := self._command(text)) and _TAG_LIKE.search(tag.text):
                raise Refusal("tag.unclosed")
            return None
        if found := match(_SUBJECT, text):
            tag = replace(self.parse(found[2]), subject=found[1])
        elif not (tag := self._command(text)):
            self._refuse_near_miss(text)
            return None
        if len(bracket.inside) > MAX_TAG_LENGTH:
            raise Refusal("tag.too_long", limit=MAX_TAG_LENGTH)
        return tag

    def parse(self, text: str) -> Tag:
        """Text that can only be meant as a tag, such as what follows `como X:`."""
        if tag := self._command(text):
            return tag
        first, _, rest = text.partition(" ")
        if guess := likely(first, self._verbs, cutoff=0.7):
            raise Refusal("tag.misspelt", guess=f"[{guess} {rest}".strip() + "]")
        raise Refusal("tag.unknown", word=first)

    def _command(self, text: str) -> Tag | None:
        found = match(self._pattern, text)
        if not found:
            return None
        tag = Tag(self._spellings[fold(found[1])], found[2])
        # [pausa dramática] and [fin del sueño] are prose.
        return None if self.verb_of(tag).bare and tag.text[:1].isalpha() else tag

    def _refuse_near_miss(self, text: str) -> None:
        first, _, rest = text.partition(" ")
        typed = fold(first).rstrip(":,")
        if typed in ("como", "as"):
            if any(fold(word) in self._spellings for word in rest.split()[1:]) and rest[0].isupper():
                raise Refusal("tag.no_colon")
            return
        if len(typed) < 3 or typed in self._spellings:
            return
        close = [word for word in self._spellings if _is_slip(typed, word, rest, self._verbs[self._spellings[word]])]
        if guess := likely(typed, close, cutoff=0):
            raise Refusal("tag.misspelt", guess=f"[{self._spellings[guess]} {rest}".strip() + "]")
        if ":" in rest and _is_dropped_or_swapped(typed, "como"):
            raise Refusal("tag.misspelt", guess=f"[como {rest}]")


def _is_slip(typed: str, word: str, rest: str, verb: Verb) -> bool:
    """A changed letter often makes another word ([mirada fría]), so it counts only before what looks like a tag."""
    if len(word) < 4 or abs(len(word) - len(typed)) > 2 or (verb.bare and rest):
        return False
    if _is_dropped_or_swapped(typed, word):
        return len(typed) > 4 or not rest or bool(_TAG_LIKE.search(rest))
    similar = len(word) > 4 and typed[0] == word[0] and SequenceMatcher(None, typed, word).ratio() >= 0.8
    return similar and bool(_TAG_LIKE.search(rest))


def _is_dropped_or_swapped(typed: str, word: str) -> bool:
    inner = range(1, len(word))
    dropped = (word[:n] + word[n + 1 :] for n in inner)
    doubled = (word[:n] + word[n - 1 :] for n in range(1, len(word) + 1))
    swapped = (word[: n - 1] + word[n] + word[n - 1] + word[n + 1 :] for n in inner)
    return typed in {*dropped, *doubled, *swapped}
