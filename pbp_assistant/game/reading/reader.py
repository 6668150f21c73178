"""Every reading of a bracket that is an order or looks like one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pbp_assistant.game.orders import Use
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.reading import spelling
from pbp_assistant.game.reading.filling import Reading
from pbp_assistant.game.reading.inflection import Person
from pbp_assistant.game.reading.layout import Layout
from pbp_assistant.game.reading.lexicon import Clarity, Form
from pbp_assistant.game.reading.matching import Matcher, Sentence
from pbp_assistant.game.reading.slots import matcher_for
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.reading.subjects import NOBODY, Subject, subjects
from pbp_assistant.game.reading.verdicts import Judged, Verdict
from pbp_assistant.game.state import CharacterId
from pbp_assistant.game.vocabulary import FIGURE


@dataclass
class Readings:
    sentence: Sentence
    playable: list[Judged] = field(default_factory=list)
    """The clearest first. The game may still refuse them."""
    doubtful: list[Judged] = field(default_factory=list)
    """The likeliest first."""
    looks_like_prose: bool = False
    """It has a word of the game, put to an everyday use."""

    def __bool__(self) -> bool:
        return bool(self.playable or self.doubtful)

    @property
    def all(self) -> list[Judged]:
        return [*self.playable, *self.doubtful]


def read(text: str, speaker: Speaker) -> Readings:
    reader = _Reader(text, speaker)
    if reader.is_out_of_play():
        return Readings(reader.sentence)
    found = reader.readings()
    return _with_slips_mended(reader, found) or found


def _with_slips_mended(reader: "_Reader", found: Readings) -> Readings | None:
    """The readings that a mended word would change. A lone word that is nearly a verb is the manual's to judge."""
    sentence, best = reader.sentence, found.playable[0].reading if found.playable else None
    text, slips = spelling.mended(sentence, reader.speaker, reader.matchers, best.positions if best else ())
    if not slips or len(sentence.tokens) == 1:
        return None
    meant = _Reader(text, reader.speaker).readings()
    better = meant.playable or [each for each in meant.doubtful if not found and each.is_anchored]
    reading = better[0].reading if better else None
    if not reading or not (used := sorted(slips & {*reading.positions, *reading.subject.positions})):
        return None
    if best and reading.tag() == best.tag() and reading.clarity <= best.clarity:
        return None
    for each in better:
        each.doubt = Phrase("wording.misspelt", word=sentence.tokens[used[0]].typed)
    return Readings(sentence, doubtful=better)


def is_no_order(text: str, speaker: Speaker) -> bool:
    """Whether it is one of the set phrases that only start like a tag."""
    matcher = _Reader(text, speaker).matcher(None)
    return (found := matcher.at("not_an_order", 0)) is not None and found.end == len(matcher.sentence.tokens)


def after_the_names(text: str, speaker: Speaker) -> str | None:
    """What follows the names that open the text, if any do."""
    matcher = _Reader(text, speaker).matcher(None)
    found = matcher.at("names", int(matcher.sentence.is_in("article", 0)))
    return matcher.sentence.typed(found.end, len(matcher.sentence.tokens)) if found else None


def offers_a_choice(sentence: Sentence) -> bool:
    """Whether an "or" leads to something that points can buy."""
    choices = (n for n in range(len(sentence.tokens)) if sentence.is_in("or", n))
    return any(sentence.is_in("purchase", n + ahead) for n in choices for ahead in (1, 2))


def is_a_deed(sentence: Sentence) -> bool:
    """Whether it opens with something that a fighter might spend a turn on, in the first person."""
    start = next((n for n in range(len(sentence.tokens)) if not sentence.is_in("leading_word", n)), -1)
    is_a_gesture = any(sentence.is_in("gesture", n) for n in range(len(sentence.tokens)))
    if is_a_gesture or not sentence.is_in("deed", start):
        return False
    is_tried = start > 0 and any(Person.FIRST in keys.values() for keys in sentence.keys[:start])
    return is_tried or Person.FIRST in sentence.keys[start].values()


def is_yes(text: str, speaker: Speaker, part: str) -> bool:
    """Whether it has a "yes" or a word of that list, and nothing but courtesies besides."""
    sentence = Sentence(text, speaker.lexicon)
    said = [n for n, token in enumerate(sentence.tokens) if token.kind != "sign" or token.word == "?"]
    agrees = [sentence.is_in("yes", n) or sentence.is_in(part, n) for n in said]
    return any(agrees) and all(ok or sentence.is_in("with_a_yes", n) for n, ok in zip(said, agrees, strict=True))


class _Reader:
    def __init__(self, text: str, speaker: Speaker) -> None:
        self.speaker, self.sentence = speaker, Sentence(text, speaker.lexicon)
        self.matchers: dict[CharacterId | None, Matcher] = {}
        self._clauses: dict[str, list[Reading]] = {}

    def matcher(self, actor: CharacterId | None) -> Matcher:
        if actor not in self.matchers:
            self.matchers[actor] = matcher_for(self.sentence, self.speaker, actor)
        return self.matchers[actor]

    def is_out_of_play(self) -> bool:
        """A note to the other players, a heading, or a closing tag of the forum's."""
        tokens = self.sentence.tokens
        is_closing = tokens and tokens[0].word == "/" and len(tokens) <= 2
        is_figure = FIGURE.fullmatch(self.sentence.text) and not any(token.kind == "dice" for token in tokens)
        return not tokens or is_closing or bool(is_figure) or bool(self.matcher(None).at("out_of_play", 0))

    def readings(self) -> Readings:
        everything = list(self._judge_all())
        judged = [each for each in everything if each.verdict]
        for each in judged:
            has_more = any(_is_another_action(each, other) for other in judged) or self._narrates_an_order(each)
            if has_more and not each.leftovers.has("or"):
                each.verdict, each.doubt = Verdict.ASK, Phrase("wording.two_actions")
        judged = sorted(judged or [each for each in everything if each.is_only_denied()], key=_merit, reverse=True)
        return Readings(
            self.sentence,
            [each for each in judged if each.verdict is Verdict.PLAY],
            [each for each in judged if each.verdict is Verdict.ASK],
            not judged and _looks_like_prose(everything),
        )

    def _narrates_an_order(self, judged: Judged) -> bool:
        if judged.verdict is not Verdict.PLAY:
            return False
        for text in judged.leftovers.narration():
            if text not in self._clauses:
                self._clauses[text] = [each.reading for each in _Reader(text, self.speaker).readings().playable]
            is_clear = (
                each.clarity >= Clarity.PLAIN and "yields" not in each.form.traits for each in self._clauses[text]
            )
            if any(is_clear):
                return True
        return False

    def _judge_all(self) -> Iterator[Judged]:
        wrapper, wrapping = self._wrapper()
        forms = [form for form in self.speaker.lexicon.forms if "wraps" not in form.traits]
        for subject in subjects(self.matcher(None), self.speaker):
            matcher = self.matcher(subject.who)
            for form in (form for form in forms if self._suits(subject, form) and _may_be(form, matcher)):
                wraps = wrapper is not None and form.verb.use in (Use.ACTION, Use.INSTANT)
                taken = {*subject.positions, *(wrapping if wraps else ())}
                reading = Reading(self.speaker, subject, Layout(form, matcher, taken), wrapper if wraps else None)
                if self._agrees(subject, reading):
                    yield Judged(reading)

    def _suits(self, subject: Subject, form: Form) -> bool:
        """The GM's verbs have no actor, and those that need none are not tried for each NPC."""
        speaker, use = self.speaker, form.verb.use
        needs_one = use in (Use.ACTION, Use.INSTANT) or "needs_a_sheet" in form.traits
        if subject is NOBODY:
            return use is Use.GM or not speaker.own or (not needs_one and len(speaker.own) > 1)
        return use is not Use.GM and (bool(subject.positions) or needs_one or speaker.own == [subject.who])

    def _agrees(self, subject: Subject, reading: Reading) -> bool:
        """In "Ogro, te ataco", the Ogro does not act."""
        if not subject.positions or subject.is_stated or subject.who in self.speaker.own:
            return True
        return reading.person is not Person.FIRST and (self.speaker.source.is_gm or subject.positions[0] <= 1)

    def _wrapper(self) -> tuple[Form | None, range]:
        forms = (form for form in self.speaker.lexicon.forms if "wraps" in form.traits)
        matcher = self.matcher(None)
        chatter = {n for start, found in matcher.anywhere("chatter") for n in range(start, found.end)}
        found = [(f, range(at, m.end)) for f in forms for at, m in matcher.anywhere(f.part_for(Clarity.SURE))]
        found = [each for each in found if not chatter.issuperset(each[1])]
        return max(found, key=lambda each: len(each[1]), default=(None, range(0)))


def _looks_like_prose(everything: list[Judged]) -> bool:
    is_everyday = all(each.reading.clarity < Clarity.SURE for each in everything)
    return is_everyday and any(each.leftovers.strange for each in everything)


def _may_be(form: Form, matcher: Matcher) -> bool:
    """A quick test, which spares laying most forms over the bracket."""

    def is_there(part: str) -> bool:
        return part in ("verb", "alone") or next(matcher.anywhere(part), None) is not None

    verbs = (form.part_for(clarity) for clarity in Clarity if clarity)
    return any(map(is_there, verbs)) or any(is_there(needed.split()[0]) for needed in form.enough)


def _merit(judged: Judged) -> tuple[int, ...]:
    reading, who = judged.reading, judged.reading.subject.who
    is_a_blow = who in reading.speaker.sides and "is_a_blow" in reading.form.traits
    has_acted = who in reading.speaker.sides and who not in reading.speaker.owing
    return judged.coverage, reading.clarity, is_a_blow, -len(reading.missing), -has_acted


def _is_another_action(judged: Judged, other: Judged) -> bool:
    """Whether the other reading has a verb that this one takes for narration."""
    reading, theirs = judged.reading, other.reading
    is_plain = theirs.clarity is Clarity.PLAIN
    if theirs.clarity < Clarity.PLAIN or (is_plain and (theirs.missing or "yields" in theirs.form.traits)):
        return False
    if is_plain and theirs.subject.who != reading.subject.who and not reading.speaker.source.is_gm:
        return False
    if (
        not reading.parts
        and other.is_anchored
        and not theirs.missing
        and theirs.positions.isdisjoint(reading.positions)
    ):
        return True  # "no hago nada más que atacar…"
    verbs = [verb for verb in theirs.verbs if theirs.parts or not theirs.is_a_noun(verb.start)]
    return any(not set(judged.leftovers.strange).isdisjoint(verb.positions) for verb in verbs)
