"""Whether a reading is to be played, asked about, or taken for prose."""

from dataclasses import dataclass, field
from enum import IntEnum

from pbp_assistant.game.orders import Use
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.reading.doubts import Leftovers
from pbp_assistant.game.reading.filling import Reading
from pbp_assistant.game.reading.inflection import Person
from pbp_assistant.game.reading.layout import Segment
from pbp_assistant.game.reading.lexicon import Clarity
from pbp_assistant.game.reading.mentions import ARTICLES
from pbp_assistant.game.reading.slots import AIMED


class Verdict(IntEnum):
    PROSE = 0
    ASK = 1
    PLAY = 2


@dataclass
class Judged:
    reading: Reading
    verdict: Verdict = field(init=False)
    doubt: Phrase | None = field(init=False)
    """What to ask."""

    def __post_init__(self) -> None:
        reading, speaker = self.reading, self.reading.speaker
        self.leftovers, parts = Leftovers(reading), reading.parts
        certain = [s for s in reading.used if not any(match.doubt for match in s.matches.values())]
        kinds = {reading.sentence.tokens[n].kind for segment in certain for n in segment.positions}
        self.has_figure = bool(kinds & {"number", "signed", "dice"})
        self.has_figure |= any(m.text[-1:].isdigit() and not m.people and not m.doubt for m in parts.values())
        self.has_figure |= any(s.end - s.start > 1 and self._is_weighty(s) for s in certain)
        self.is_anchored = self.has_figure or any(map(self._is_from_the_sheet, reading.used))
        """It has what prose seldom does: a figure of the game, or something from the actor's sheet."""
        aimed = [(slot, who) for slot in parts.keys() & set(AIMED) for who in parts[slot].people]
        self.is_well_aimed = any(speaker.is_foe(reading.subject.who, who) != (s == "friend") for s, who in aimed)
        self.is_well_aimed |= not reading.form.slots.keys().isdisjoint(AIMED) and self._aims_at_anyone()
        self.is_ill_aimed = bool(aimed) and not self.is_well_aimed
        self.names_someone = any(match.people for match in parts.values())
        self.has_a_doer = reading.person is not Person.THIRD or bool(reading.subject.positions) or "everyone" in parts
        self.verdict = self._by_clarity()
        self.doubt = self._doubt() if self.verdict else None
        if self.doubt:
            self.verdict = Verdict.ASK
        is_faint = reading.clarity < Clarity.SURE or (reading.missing and reading.form.verb.use is Use.GM)
        if not self._is_the_speakers() and is_faint and not self.is_anchored:
            self.verdict = Verdict.PROSE

    @property
    def coverage(self) -> int:
        """How many tokens it accounts for."""
        return len(self.reading.positions) + len(self.reading.subject.positions)

    @property
    def weighty(self) -> set[int]:
        """Those of them that say something by themselves."""
        return {n for n in self.reading.positions if not self.reading.layout.is_idle(n)}

    @property
    def is_firm(self) -> bool:
        """Whether it is an order even where it cannot be played, as when there is no fight."""
        reading = self.reading
        if self.is_anchored or reading.layout.negated or self.leftovers.vague_amount:
            return True
        if reading.clarity is Clarity.SURE and self.has_a_doer:
            return True
        is_said = reading.clarity is Clarity.SURE or reading.person is Person.FIRST
        return is_said and (self.names_someone or not self.leftovers.strange)

    def _is_weighty(self, segment: Segment) -> bool:
        return any(self.reading.sentence.is_in("resource", position) for position in segment.positions)

    def _is_from_the_sheet(self, segment: Segment) -> bool:
        """In "aprieta los puños con fuerza", the trait is only a manner."""
        sentence = self.reading.sentence
        is_manner = sentence.is_in("with", segment.start - 1) and sentence.tokens[segment.start].typed.islower()
        is_manner = is_manner and segment.end == segment.start + 1 and bool(self.leftovers.strange_by_the_verb)
        return not is_manner and any(match.is_term for match in segment.matches.values())

    def _aims_at_anyone(self) -> bool:
        layout = self.reading.layout
        pointed = (n for n in range(len(layout.clause)) if layout.sentence.is_in("toward", layout.word_before(n)))
        return any(layout.matcher.at("anyone", position) for position in pointed)

    def is_only_denied(self) -> bool:
        """If so it becomes a question, since its writer may think that it passes the turn."""
        layout, negated = self.reading.layout, self.reading.layout.negated
        is_named = any(match.people or match.is_term for segment in negated for match in segment.matches.values())
        clarity = max((segment.clarity for segment in negated), default=Clarity.UNSAID)
        words = {n for segment in negated for n in segment.positions} | set(self.reading.subject.positions)
        others = (n for n in range(len(layout.clause)) if n not in words and layout.clause[n] not in layout.asides)
        is_bare = all(layout.is_idle(n) or layout.sentence.is_in("no", n) for n in others)
        if (clarity is Clarity.SURE and (is_named or is_bare)) or (clarity and is_named and is_bare):
            self.verdict, self.doubt = Verdict.ASK, Phrase("wording.negated")
        return self.verdict is Verdict.ASK

    def _is_the_speakers(self) -> bool:
        reading, speaker = self.reading, self.reading.speaker
        is_own = reading.form.verb.use is not Use.GM and reading.subject.who in (None, *speaker.own)
        return speaker.source.is_gm or is_own

    def _by_clarity(self) -> Verdict:
        reading = self.reading
        if not reading.used or (self.leftovers.has("gesture") and not self.is_anchored):
            return Verdict.PROSE
        if reading.clarity and self.leftovers.vague_amount and (self.names_someone or self.has_a_doer):
            return Verdict.ASK
        if "needs_all" in reading.form.traits and reading.missing and not self.has_figure:
            has_number = any(reading.sentence.tokens[n].kind in ("number", "signed") for n in self.leftovers.all)
            is_meant = reading.clarity and self.names_someone and has_number and self.leftovers.has("quantity")
            return Verdict.ASK if is_meant else Verdict.PROSE
        if reading.clarity is Clarity.SURE:
            return self._with_a_sure_verb()
        if reading.clarity is Clarity.PLAIN:
            return self._with_an_everyday_verb()
        return self._without_a_verb()

    def _with_a_sure_verb(self) -> Verdict:
        reading, strange = self.reading, self.leftovers.strange_by_the_verb
        if self.is_ill_aimed:
            return Verdict.ASK
        is_whole_phrase = any(verb.end - verb.start > 1 for verb in reading.verbs)
        if self.leftovers.named and not (self.has_a_doer or reading.parts or is_whole_phrase):
            return Verdict.PROSE  # "el Gólem se deshace"
        if self.is_anchored or reading.parts or not strange:
            return Verdict.PLAY
        if reading.person is Person.FIRST or (reading.subject.positions and not reading.missing):
            return Verdict.PLAY
        if is_whole_phrase and not reading.missing:
            return Verdict.PLAY if self.has_a_doer or reading.form.verb.use is Use.GM else Verdict.ASK
        is_infinitive = any(reading.sentence.is_infinitive(verb.start) for verb in reading.verbs)
        return Verdict.ASK if is_infinitive or (self._has_a_strange_name() and self.has_a_doer) else Verdict.PROSE

    def _with_an_everyday_verb(self) -> Verdict:
        reading, leftovers = self.reading, self.leftovers
        is_first = reading.person is Person.FIRST
        if self.is_anchored and not (self.is_ill_aimed and leftovers.strange):
            is_told = leftovers.strange_by_the_verb and not (self.has_figure or self.names_someone or self.has_a_doer)
            return Verdict.PROSE if is_told else Verdict.PLAY
        if self.is_ill_aimed:
            return Verdict.ASK if self.has_a_doer and not leftovers.strange else Verdict.PROSE
        if leftovers.strange_by_the_verb:
            if self.is_well_aimed and "is_a_blow" in reading.form.traits:
                return Verdict.PLAY
            is_meant = is_first and (self.is_well_aimed or self._has_a_strange_name())
            return Verdict.ASK if is_meant or (self.names_someone and leftovers.has("weighty")) else Verdict.PROSE
        if self.names_someone:
            return Verdict.PLAY
        if (
            not self.has_a_doer
            or (leftovers.named and not self._is_one_of_several())
            or (reading.missing and leftovers.strange)
        ):
            return Verdict.PROSE
        if reading.form.verb.use is Use.INSTANT and (leftovers.strange or reading.layout.denied):
            return Verdict.ASK if is_first else Verdict.PROSE  # "repito: no me fío" must not cost a point
        if any(position < min(reading.positions) for position in leftovers.strange):
            return Verdict.ASK if is_first else Verdict.PROSE  # "abro la puerta y paso"
        return Verdict.PLAY if is_first or not (reading.missing or leftovers.strange) else Verdict.PROSE

    def _without_a_verb(self) -> Verdict:
        reading, leftovers = self.reading, self.leftovers
        is_vague, parts = reading.clarity is Clarity.VAGUE, reading.parts
        is_a_check = self.has_figure and any(map(self._is_from_the_sheet, reading.used)) and len(parts) > 1
        if leftovers.has("status") and not (is_vague and self.has_a_doer) and not is_a_check:
            return Verdict.PROSE
        needs = [each.split() for each in reading.form.enough]
        given = {
            *(part for part, match in parts.items() if not match.doubt or match.people or is_vague),
            *["verb"] * (is_vague and (self.has_a_doer or self._is_curt())),
            *["alone"] * self._is_alone(),
        }
        if not any(given.issuperset(needed) for needed in needs):
            return Verdict.ASK if self._is_half_an_order() else Verdict.PROSE
        if self.is_ill_aimed:
            return Verdict.PROSE if leftovers.strange_by_the_verb else Verdict.ASK
        if (
            is_vague
            or not leftovers.strange_by_the_verb
            or (self.has_figure and (len(parts) > 1 or "any_dice" in parts))
        ):
            return Verdict.PLAY
        is_wielded = any(map(self._is_wielded, reading.used))
        return Verdict.ASK if self.has_figure or (self.names_someone and is_wielded) else Verdict.PROSE

    def _is_wielded(self, segment: Segment) -> bool:
        """Unlike the bolt of "un rayo de luna", it is surely the one on the sheet."""
        sentence, before = self.reading.sentence, self.reading.layout.word_before(segment.start)
        is_marked = sentence.is_in("with", before) or sentence.is_in("possessive", segment.start - 1)
        is_named = segment.end > segment.start + 1 or sentence.tokens[segment.start].typed[0].isupper()
        return self._is_from_the_sheet(segment) and (is_marked or is_named)

    def _is_half_an_order(self) -> bool:
        reading, leftovers = self.reading, self.leftovers
        if reading.clarity and (self.has_a_doer or not leftovers.all):
            return self.is_well_aimed or self.is_anchored or self._has_a_strange_name()
        terms = [segment for segment in reading.used if self._is_from_the_sheet(segment)]
        if not terms:
            is_a_spend = self.has_figure and reading.form.verb.use is Use.INSTANT and not reading.subject.positions
            return is_a_spend and not leftovers.named and any(map(self._is_weighty, reading.used))
        if self.is_well_aimed:
            return True
        sentence, is_an_attack = reading.sentence, "is_a_blow" in reading.form.traits and bool(reading.speaker.sides)
        opens_it = not terms[0].start and sentence.is_in("against_word", terms[0].end)
        has_more = any(sentence.tokens[n].number is not None for n in leftovers.all) or leftovers.strange
        return opens_it or (is_an_attack and not has_more and not sentence.is_in("with", terms[0].start - 1))

    def _is_alone(self) -> bool:
        subject = self.reading.subject
        # "Lince: Audacia 3" is how its only player signs a post.
        is_certain = len(self.reading.used) == 1 and not (subject.positions and self.has_figure and self._is_own_only())
        return is_certain and all(self.reading.sentence.tokens[n].kind == "sign" for n in self.leftovers.all)

    def _is_one_of_several(self) -> bool:
        """As the second is in "Lince y Roca pasan"."""
        subject = self.reading.subject
        return bool(subject.positions) and self.reading.sentence.is_in("joiner", subject.positions[0] - 1)

    def _is_curt(self) -> bool:
        """As "va Sigilo" is, and "usa la fuerza" is not."""
        reading = self.reading
        has_article = any(reading.sentence.tokens[n].word in ARTICLES for n in self.leftovers.all)
        return not self.leftovers.strange and not self.leftovers.named and not has_article

    def _is_own_only(self) -> bool:
        return self.reading.speaker.own == [self.reading.subject.who]

    def _has_a_strange_name(self) -> bool:
        """As in "uso Regeneración", where the sheet has no such thing."""
        reading = self.reading
        after_the_verb = (n for n in self.leftovers.strange if reading.layout.word_before(n) in reading.positions)
        return any(reading.sentence.tokens[position].is_capital for position in after_the_verb)

    def _doubt(self) -> Phrase | None:
        reading = self.reading
        if not self._is_the_speakers() and (reading.missing or self.verdict is Verdict.ASK) and reading.speaker.own:
            who = reading.subject.who
            return Phrase("authority.not_yours", name=who) if who else Phrase("authority.gm_only")
        if doubt := next(self.leftovers.doubts(), None):
            return doubt
        for slot in reading.missing:
            return Phrase("wording.missing", slot=slot, choices=reading.choices(slot))
        who, speaker = reading.subject.who, reading.speaker
        # Where the GM names no NPC, only a power that one of them has can say which.
        is_plain = self.is_anchored and reading.form.verb.use is Use.ACTION
        if who and not reading.subject.positions and who not in speaker.own and not is_plain:
            return Phrase("actor.gm")
        return Phrase("wording.unsure") if self.verdict is Verdict.ASK else None
