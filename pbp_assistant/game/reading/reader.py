"""Every reading of a bracket that is an order or looks like one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pbp_assistant.game.orders import Use
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.reading import spelling
from pbp_assistant.game.reading.filling import Reading, Subject
from pbp_assistant.game.reading.inflection import Person
from pbp_assistant.game.reading.layout import Layout
from pbp_assistant.game.reading.lexicon import Clarity, Form
from pbp_assistant.game.reading.matching import Matcher, Sentence
from pbp_assistant.game.reading.slots import matcher_for
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.reading.verdicts import Judged, Verdict
from pbp_assistant.game.state import CharacterId

MOST_SUBJECTS = 4
"""Names in one bracket that are tried as the one who acts."""


@dataclass
class Readings:
    playable: list[Judged] = field(default_factory=list)
    """The clearest first. The game may still refuse them."""
    doubtful: list[Judged] = field(default_factory=list)
    """The likeliest first."""
    two_actions: list[Judged] = field(default_factory=list)
    looks_like_prose: bool = False
    """It has a verb of the game, put to an everyday use."""

    def __bool__(self) -> bool:
        return bool(self.playable or self.doubtful)


def read(text: str, speaker: Speaker) -> Readings:
    reader = _Reader(text, speaker)
    if reader.is_out_of_play():
        return Readings()
    found = reader.readings()
    if reader.has_a_cue() and (mend := spelling.mended(reader.sentence, speaker, reader.matchers)):
        meant = _Reader(mend[0], speaker).readings()
        known = {each.reading.tag() for each in (*found.playable, *found.doubtful)}
        better = meant.playable or [each for each in meant.doubtful if not found and each.is_anchored]
        if better and (better[0].reading.tag() not in known or not found.playable):
            for each in better:
                each.doubt = Phrase("wording.misspelt", word=mend[1])
            return Readings(doubtful=better)
    return found


def is_yes(text: str, speaker: Speaker, part: str = "yes") -> bool:
    sentence = Sentence(text, speaker.lexicon)
    said = [n for n, token in enumerate(sentence.tokens) if token.kind != "sign"]
    agrees = [sentence.is_in("yes", n) or sentence.is_in(part, n) for n in said]
    return any(agrees) and all(ok or sentence.is_in("with_a_yes", n) for n, ok in zip(said, agrees, strict=True))


class _Reader:
    def __init__(self, text: str, speaker: Speaker) -> None:
        self.speaker, self.sentence = speaker, Sentence(text, speaker.lexicon)
        self.matchers: dict[CharacterId | None, Matcher] = {}

    def matcher(self, actor: CharacterId | None) -> Matcher:
        if actor not in self.matchers:
            self.matchers[actor] = matcher_for(self.sentence, self.speaker, actor)
        return self.matchers[actor]

    def is_out_of_play(self) -> bool:
        tokens = self.sentence.tokens
        if len(tokens) == 1 and tokens[0].typed.islower() and not self.sentence.keys[0] and tokens[0].kind == "word":
            return not any(self.matcher(who).at("trait", 0) for who in self.speaker.own)
        return not tokens or tokens[0].word == "/" or bool(self.matcher(None).at("out_of_play", 0))

    def has_a_cue(self) -> bool:
        """A lone word that is nearly a verb is for the manual's reader to judge."""
        return len(self.sentence.tokens) > 1

    def readings(self) -> Readings:
        everything = list(self._judge_all())
        judged = [each for each in everything if each.verdict]
        found = Readings(looks_like_prose=any(each.leftovers.strange_by_the_verb for each in everything) and not judged)
        for each in (each for each in judged if each.verdict is Verdict.PLAY):
            if rival := next((other for other in judged if _is_another_action(each, other)), None):
                each.verdict, each.doubt = Verdict.ASK, Phrase("wording.two_actions")
                found.two_actions = sorted(
                    [each, rival], key=lambda one: one.reading.verbs[0].start if one.reading.verbs else 0
                )
        found.playable = sorted((each for each in judged if each.verdict is Verdict.PLAY), key=_merit, reverse=True)
        found.doubtful = sorted((each for each in judged if each.verdict is Verdict.ASK), key=_merit, reverse=True)
        if not found:
            found.doubtful = list(self._denied(everything))
        return found

    def _judge_all(self) -> Iterator[Judged]:
        wrapper, wrapping = self._wrapper()
        forms = [form for form in self.speaker.lexicon.forms if "wraps" not in form.traits]
        for subject in self._subjects():
            matcher = self.matcher(subject.who)
            for form in (form for form in forms if _may_be(form, matcher)):
                is_gms = form.verb.use is Use.GM
                if is_gms != (subject is _NOBODY and is_gms) or (
                    subject is _NOBODY and not is_gms and self.speaker.own
                ):
                    continue
                wraps = wrapper is not None and form.verb.use in (Use.ACTION, Use.INSTANT)
                taken = {*subject.positions, *(wrapping if wraps else ())}
                reading = Reading(self.speaker, subject, Layout(form, matcher, taken), wrapper if wraps else None)
                if self._can_act(subject, reading):
                    yield self._judge(reading)

    def _judge(self, reading: Reading) -> Judged:
        judged, subject = Judged(reading), reading.subject
        if subject.who and not subject.positions and subject.who not in self.speaker.own:
            # The GM names no NPC: only a power that one of them has can say which.
            is_plain = judged.is_anchored and reading.form.verb.use is Use.ACTION
            if judged.verdict is Verdict.PLAY and not is_plain:
                judged.verdict, judged.doubt = Verdict.ASK, Phrase("actor.gm")
        return judged

    def _can_act(self, subject: Subject, reading: Reading) -> bool:
        if not subject.positions:
            needs_one = reading.form.verb.use in (Use.ACTION, Use.INSTANT) or "needs_a_sheet" in reading.form.traits
            return subject is _NOBODY or needs_one or self.speaker.own[:1] == [subject.who]
        if subject.who in self.speaker.own or self.sentence.tokens[subject.positions[-1]].word == ":":
            return True
        return reading.person is not Person.FIRST and (self.speaker.source.is_gm or subject.positions[0] <= 1)

    def _wrapper(self) -> tuple[Form | None, range]:
        forms = (form for form in self.speaker.lexicon.forms if "wraps" in form.traits)
        matcher = self.matcher(None)
        chatter = {n for start, found in matcher.anywhere("chatter") for n in range(start, found.end)}
        found = [(f, range(at, m.end)) for f in forms for at, m in matcher.anywhere(f.part_for(Clarity.SURE))]
        found = [each for each in found if not chatter.issuperset(each[1])]
        return max(found, key=lambda each: len(each[1]), default=(None, range(0)))

    def _subjects(self) -> list[Subject]:
        """Whoever is named and is not aimed at, and whoever the speaker plays."""
        speaker, matcher, sentence = self.speaker, self.matcher(None), self.sentence
        named, inside = [], 0
        for start, found in matcher.anywhere("name"):
            before = next((n for n in reversed(range(start)) if not sentence.is_in("article", n)), -1)
            if start >= inside and not sentence.is_in("toward", before) and not sentence.is_in("with", before):
                is_introduced = sentence.is_in("as", before)
                has_colon = found.end < len(sentence.tokens) and sentence.tokens[found.end].word == ":"
                positions = range(before if is_introduced else start, found.end + has_colon)
                named.append(Subject(found.people[0], positions, found.doubt))
                if not before + 1 - is_introduced and has_colon:
                    return [_NOBODY, named[-1]] if speaker.source.is_gm else named[-1:]
            inside = max(inside, found.end)
        npcs = [who for who in speaker.sides if speaker.source.is_gm and who not in speaker.players]
        unnamed = [who for who in speaker.own or npcs if all(who != subject.who for subject in named)]
        if any(subject.who in speaker.own or (speaker.source.is_gm and subject.positions[0] <= 1) for subject in named):
            unnamed = [who for who in unnamed if speaker.own == [who]]
        return [_NOBODY, *named[:MOST_SUBJECTS], *map(Subject, unnamed)]

    def _denied(self, everything: list[Judged]) -> Iterator[Judged]:
        """An order that is only denied is a question, since its writer may think that it passes the turn."""
        for each in everything:
            negated = each.reading.layout.negated
            is_named = any(match.people or match.is_term for s in negated for match in s.matches.values())
            clarity = max((segment.clarity for segment in negated), default=Clarity.UNSAID)
            words = {n for segment in negated for n in segment.positions} | set(each.reading.subject.positions)
            layout = each.reading.layout
            is_bare = all(
                n in words or layout.is_idle(n) or self.sentence.is_in("no", n) for n in range(len(layout.clause))
            )
            if (clarity is Clarity.SURE and (is_named or is_bare)) or (clarity and is_named and is_bare):
                each.doubt = Phrase("wording.negated")
                yield each


_NOBODY = Subject(None)


def _may_be(form: Form, matcher: Matcher) -> bool:
    """A quick test, which spares laying most forms over the bracket."""

    def is_there(part: str) -> bool:
        return part in ("verb", "alone") or next(matcher.anywhere(part), None) is not None

    verbs = (form.part_for(clarity) for clarity in Clarity if clarity)
    return any(map(is_there, verbs)) or any(all(map(is_there, needed.split())) for needed in form.enough)


def _merit(judged: Judged) -> tuple[int, ...]:
    reading = judged.reading
    is_late = reading.subject.who in reading.speaker.sides and reading.subject.who not in reading.speaker.owing
    return (len(reading.positions) + len(reading.subject.positions), reading.clarity, -len(reading.missing), -is_late)


def _is_another_action(judged: Judged, other: Judged) -> bool:
    """Whether the other reading has a verb that this one takes for narration."""
    reading, theirs = judged.reading, other.reading
    if theirs.clarity < Clarity.PLAIN or (theirs.clarity is Clarity.PLAIN and "yields" in theirs.form.traits):
        return False
    if theirs.clarity is Clarity.PLAIN and (theirs.missing or theirs.subject.who != reading.subject.who):
        return False
    left = set(judged.leftovers.strange) | {n for n in judged.leftovers.outside_asides if n in judged.leftovers.named}
    return any(left.intersection(verb.positions) - judged.leftovers.named.keys() for verb in theirs.verbs)
