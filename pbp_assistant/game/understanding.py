"""What a bracket comes to: the manual's spelling if it is that, or else the one reading of its words."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from pbp_assistant.game import trying
from pbp_assistant.game.grammar import MAX_TAG_LENGTH, Tag, tidy
from pbp_assistant.game.orders import Use
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.reading import reader
from pbp_assistant.game.reading.lexicon import Clarity
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.reading.verdicts import Judged
from pbp_assistant.game.state import Order
from pbp_assistant.game.trying import AddressedTag
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.words import fold

MOST_TRIALS = 8
"""Tags tried for one suggestion."""
_TOLD_BY_THE_WORDS = ("negated", "or", "condition", "question", "vague", "two_actions", "misspelt")
"""Doubts that say more than the manual's reader would."""


class NotUnderstood(Refusal):
    def __init__(self, phrase: Phrase, *, is_action: bool) -> None:
        super().__init__(phrase.key, **phrase.values)
        self.is_action = is_action


def _leaves_words_unread(given: AddressedTag, order: Order) -> bool:
    return given.verb.takes_any_words or bool(order.free_conditions)


@dataclass(eq=False)
class Understanding:
    speaker: Speaker
    bracket: Bracket

    def __post_init__(self) -> None:
        self.game, self.source = self.speaker.game, self.speaker.source
        self.text = tidy(self.bracket.inside[: MAX_TAG_LENGTH + 1])

    @cached_property
    def by_the_manual(self) -> Tag | Refusal | None:
        try:
            return self.game.config.vocabulary.read(self.bracket, self.speaker.names)
        except Refusal as refusal:
            return refusal

    @cached_property
    def readings(self) -> reader.Readings:
        is_readable = len(self.bracket.inside) <= MAX_TAG_LENGTH and not self.bracket.too_deep
        found = reader.read(self.text if is_readable else "", self.speaker)
        if isinstance(self.by_the_manual, Tag):
            # A verb of the manual is never narration: "guardar espada 1d6" does not roll.
            verb = fold(self.by_the_manual.verb).split()
            for kept in (found.playable, found.doubtful):
                kept[:] = [
                    each
                    for each in kept
                    if all(found.sentence.tokens[n].word not in verb for n in each.leftovers.strange)
                ]
        return found

    @property
    def is_the_manuals(self) -> bool:
        """Whether it can be read as it stands."""
        with suppress(Refusal):
            return isinstance(self.by_the_manual, Tag) and bool(self._read("s0", self.by_the_manual))
        return False

    def _read(self, cause: str, tag: Tag) -> Order:
        given = trying.address(self.game, self.source, cause, self.bracket.typed, tag)
        return trying.read(self.game.trial(given.scene), self.source, given)

    @cached_property
    def is_yes(self) -> bool:
        """A word such as "vale" is a yes only while there is a question."""
        is_asked = self.source.account in self.game.scene(self.source.scene).suggested
        return len(self.text) < 40 and reader.is_yes(self.text, self.speaker, "agreement" if is_asked else "yes")

    @property
    def is_for_the_bot(self) -> bool:
        if self.by_the_manual is not None:
            return True
        if not self.bracket.closed:
            return any(each.is_anchored and each.reading.clarity for each in self.readings.playable)
        return bool(self.readings) or self.is_yes or self.is_a_deed

    @property
    def is_a_deed(self) -> bool:
        """It tells, from someone in a fight, of something that only the GM can judge."""
        return any(who in self.speaker.sides for who in self.speaker.own) and reader.is_a_deed(self.readings.sentence)

    def tags(self, cause: str) -> list[AddressedTag]:
        """Nothing, if it proves to be prose. What is given may still be refused by the rules."""
        manual, refusal = self.by_the_manual, None
        if not self.bracket.closed:
            raise self._not_understood(manual if isinstance(manual, Refusal) else Refusal("tag.unclosed"))
        given = None
        try:
            if isinstance(manual, Tag):
                given = trying.address(self.game, self.source, cause, self.bracket.typed, manual)
                order = trying.read(self.game.trial(given.scene), self.source, given)
                return (self._if_more_than_text(given) if _leaves_words_unread(given, order) else []) or [given]
        except Refusal as error:
            refusal = error
        refusal = manual if isinstance(manual, Refusal) else refusal
        if refusal and refusal.phrase.key == "tag.misspelt" and self._starts_with_a_known_verb():
            refusal = None  # it is a word of its own
        accepted = self._accepted()
        if refusal and refusal.phrase.key == "tag.misspelt" and any(0 in each.leftovers.strange for each in accepted):
            raise self._not_understood(refusal)
        if len(accepted) == 1:
            return self._spelt(cause, accepted[0])
        if accepted:
            raise self._not_understood(
                Refusal("actor.several" if self._differ_in_actor(accepted) else "wording.unsure")
            )
        return self._without_a_reading(cause, given, refusal)

    def _starts_with_a_known_verb(self) -> bool:
        sentence = self.readings.sentence
        return not sentence.is_in("as", 0) and any(key.endswith("*") for keys in sentence.keys[:1] for key in keys)

    def _without_a_reading(self, cause: str, given: AddressedTag | None, refusal: Refusal | None) -> list[AddressedTag]:
        readings = self.readings
        if readings.playable:
            best = readings.playable[0]
            if given and given.verb is best.reading.form.verb and given.tag.inside == best.reading.tag():
                return [given]
            fault = trying.fault_in(self.game, self.source, f"[{best.reading.tag()}]")
            is_narration = (
                not refusal
                and not self.by_the_manual
                and not best.is_firm
                and fault
                and fault.phrase.key.startswith("fight.")
            )
            return [] if is_narration else self._spelt(cause, best)
        if not readings and self.is_a_deed and not isinstance(self.by_the_manual, Tag):
            raise NotUnderstood(Phrase("wording.deed"), is_action=False)
        if not readings and reader.is_no_order(self.text, self.speaker):
            return []
        if not readings and (self._is_a_status_line() or (readings.looks_like_prose and self._is_plain_words(refusal))):
            return []
        for best in readings.doubtful[:1]:
            if not self.by_the_manual and not best.is_firm and not self.speaker.sides:
                return []
            if (doubt := best.doubt) and (not refusal or self._says_more(best, doubt, refusal)):
                raise self._not_understood(Refusal(doubt.key, **doubt.values))
        if given:
            return [given]  # a later tag of its post may yet make it good
        if refusal:
            raise self._not_understood(refusal)
        return []

    def _is_a_status_line(self) -> bool:
        """Such as "Épica 3 | Salud 70" or "Tirada de combate: 9", with which players sign their posts."""
        sentence, kinds = self.readings.sentence, [token.kind for token in self.readings.sentence.tokens]
        has_a_gauge = any(sentence.is_in("status", n) for n in range(1, len(kinds)))
        ends_in_a_figure = kinds[-2:] == ["sign", "number"] and sentence.tokens[-2].word == ":" and len(kinds) > 3
        return not self.source.is_gm and "number" in kinds and "dice" not in kinds and (has_a_gauge or ends_in_a_figure)

    def _is_plain_words(self, refusal: Refusal | None) -> bool:
        """As in "descanso un momento": a verb of the game, and nothing else of it."""
        sentence = self.readings.sentence
        if (refusal and refusal.phrase.key.startswith("tag.")) or getattr(self.by_the_manual, "has_colon", False):
            return False
        return self.text[1:].islower() and all(token.kind == "word" for token in sentence.tokens)

    def _says_more(self, best: Judged, doubt: Phrase, refusal: Refusal) -> bool:
        if doubt.key.removeprefix("wording.") in _TOLD_BY_THE_WORDS or refusal.phrase.key == "tag.misspelt":
            return True
        key, leftovers = refusal.phrase.key, best.leftovers
        if key.startswith("dice."):
            return False
        is_unread = key.startswith("actor.") or key.endswith((".unknown", ".missing", ".trait"))
        # The manual's reader lists the names and options that there are.
        lists_choices = key.startswith("option.") or bool(
            best.reading.missing and (leftovers.strange or leftovers.named)
        )
        return is_unread and doubt.key != "wording.unsure" and not lists_choices

    def _if_more_than_text(self, given: AddressedTag) -> list[AddressedTag]:
        """A verb that takes any words must not swallow an order, as in "Acción: defensa total"."""
        is_an_act = given.verb.takes_any_words and given.verb.use is Use.ACTION
        if is_an_act and not self.speaker.sides:
            return []
        found = [each for each in self.readings.playable if not each.leftovers.strange]
        found = [
            e for e in found if e.reading.form.verb.use is given.verb.use and "yields" not in e.reading.form.traits
        ]
        if is_an_act:
            found = [each for each in found if each.reading.clarity is Clarity.SURE or given.tag.has_colon]
        if found and (found[0].reading.form.verb is not given.verb or self._changes_the_order(given, found[0])):
            return self._spelt(given.cause, found[0])
        if not is_an_act and given.verb.takes_any_words and reader.offers_a_choice(self.readings.sentence):
            raise self._not_understood(Refusal("wording.or"))
        for each in self.readings.doubtful[: not self.readings.playable]:
            reading, doubt = each.reading, each.doubt
            is_an_action = (
                given.tag.has_colon and reading.clarity is Clarity.SURE and reading.form.verb.use is Use.ACTION
            )
            if doubt and is_an_action:
                raise self._not_understood(Refusal(doubt.key, **doubt.values))
        return []

    def _changes_the_order(self, given: AddressedTag, judged: Judged) -> bool:
        table = self.game.trial(given.scene)
        if trying.fault_in(self.game, self.source, f"[{judged.reading.tag()}]"):
            return False
        orders = [trying.read(table, self.source, each) for each in (given, *self._spelt(given.cause, judged))]
        return bool(orders[0].details != orders[1].details or orders[0].free_conditions)

    def _accepted(self) -> list[Judged]:
        """Of the readings that the game would accept, those with the clearest verb."""
        by_tag = {each.reading.tag(): each for each in reversed(self.readings.playable[:MOST_TRIALS])}
        good = [each for tag, each in by_tag.items() if not trying.fault_in(self.game, self.source, f"[{tag}]")]
        covering = [each for each in good if not any(each.weighty < other.weighty for other in good)]
        return [each for each in covering if each.reading.clarity == max(e.reading.clarity for e in covering)]

    def _differ_in_actor(self, readings: list[Judged]) -> bool:
        return len({each.reading.subject.who for each in readings}) > 1

    def _spelt(self, cause: str, judged: Judged) -> list[AddressedTag]:
        found = trying.address_all(self.game, self.source, cause, f"[{judged.reading.tag()}]")
        return [replace(each, typed=self.bracket.typed, is_reworded=True) for each in found]

    def _not_understood(self, refusal: Refusal) -> NotUnderstood:
        likeliest = self.readings.all[:1]
        is_action = any(each.reading.form.verb.use is Use.ACTION for each in likeliest)
        return NotUnderstood(refusal.phrase, is_action=is_action or refusal.phrase.values.get("is_action", False))
