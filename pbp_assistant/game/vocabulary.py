"""Telling tags from prose, and finding their verb."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pbp_assistant.game.grammar import MAX_TAG_LENGTH, Tag, match, tidy
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.slips import Slips, is_tag_like
from pbp_assistant.game.system import Verb
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.words import fold, likely

_SUBJECT = r"(?:como|as) ([^:]+):(.*)"


class Vocabulary:
    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.verbs = tuple(verbs)
        self._verbs = {word: verb for verb in self.verbs for word in verb.words}
        self._spellings = {fold(word): word for word in self._verbs}
        self._slips = Slips([*self._spellings, "como"])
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
        if not text[:1].isalpha():
            return None
        if not bracket.closed:
            if (tag := self._command(text)) and is_tag_like(tag.text):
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
        if typed in self._spellings:
            return
        for word in self._slips.meant(typed, rest):
            if word == "como" and ":" in rest:
                raise Refusal("tag.misspelt", guess=f"[como {rest}]")
            if word != "como" and not (rest and self._verbs[self._spellings[word]].bare):
                raise Refusal("tag.misspelt", guess=f"[{self._spellings[word]} {rest}".strip() + "]")
