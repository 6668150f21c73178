"""Brackets from which no order can be made, and which are plainly meant for the bot all the same."""

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.reading import shapes
from pbp_assistant.game.reading.inflection import Person
from pbp_assistant.game.reading.matching import Matcher, Sentence
from pbp_assistant.game.reading.speaker import Speaker
from pbp_assistant.game.state import CharacterId


def what_it_lacks(matcher: Matcher, speaker: Speaker) -> Phrase | None:
    """What to answer, unless it is prose."""
    if shapes.is_out_of_play(matcher):
        return None
    if speaker.own and any(matcher.anywhere("stated_difficulty")):
        return Phrase("wording.missing", slot="trait", choices=[])
    if foe := foe_aimed_at(matcher, speaker):
        return Phrase("wording.does_what", name=foe)
    if (speaker.own or speaker.source.is_gm) and _may_move_points(matcher.sentence):
        return Phrase("wording.unsure")
    is_in_a_fight = speaker.sides and (speaker.own or speaker.source.is_gm)
    return Phrase("wording.in_full") if is_in_a_fight and shapes.is_wholly(matcher, "about_an_order") else None


def is_a_deed(sentence: Sentence, speaker: Speaker) -> bool:
    """Whether a fighter opens it, in the first person, with something that might take a turn and that the GM judges."""
    start = next((n for n in range(len(sentence.tokens)) if not sentence.is_in("leading_word", n)), -1)
    if not sentence.is_in("deed", start) or sentence.has("gesture") or speaker.sides.keys().isdisjoint(speaker.own):
        return False
    return any(Person.FIRST in keys.values() for keys in sentence.keys[: start + 1])


def foe_aimed_at(matcher: Matcher, speaker: Speaker) -> CharacterId | None:
    """As in "despedazo al Ogro" or "Bola de Fuego → Ogro", from someone whom silence would leave owing a turn."""
    sentence = matcher.sentence
    if shapes.is_out_of_play(matcher) or sentence.has("gesture", "talk", "no"):
        return None
    for start, found in matcher.anywhere("name"):
        before = next((n for n in reversed(range(start)) if not sentence.is_in("small", n)), -1)
        is_toward = sentence.is_in("against_word", before) and not sentence.is_in("beside", before - 1)
        is_object = sentence.tokens[0].word == "i" and before == 1
        if is_object or sentence.is_in("pointer", before) or (is_toward and _opens_as_an_order(matcher, before)):
            owing = (who for who in speaker.own if who in speaker.sides and who in speaker.owing)
            if any(found.people[0] in speaker.standing(who, foes=True) for who in owing):
                return found.people[0]
    return None


def _opens_as_an_order(matcher: Matcher, end: int) -> bool:
    """The words before `end` start with an infinitive or the first person, or may be the name of a power."""
    sentence, tokens = matcher.sentence, matcher.sentence.tokens
    said = [n for n in range(end) if not sentence.is_in("small", n) and not sentence.is_in("filler", n)]
    if not said or matcher.at("name", said[0]) or tokens[0].word in ("un", "una", "el"):
        return False
    is_a_power = any(tokens[n].is_capital for n in said) or (said == [0, 2] and sentence.is_in("of", 1))
    is_mine = tokens[0].word in ("i", "yo") or tokens[said[0]].typed.lower().endswith(("o", "ré"))
    return is_a_power or is_mine or any(map(sentence.is_infinitive, range(said[0] + 1)))


def _may_move_points(sentence: Sentence) -> bool:
    """As a command or in the first person, it spends or gives points, or wavers between two things that they buy."""
    verbs = [n for n, keys in enumerate(sentence.keys) if Person.FIRST in keys.values() or "dale" in keys]
    positions = range(len(sentence.tokens))
    has_points = any(sentence.is_in("resource", n) and not sentence.is_in("with", n - 1) for n in positions)
    is_moved = any(sentence.is_in(part, n) for n in verbs for part in ("giving", "spending"))
    wavers = any(sentence.is_in("again", n) for n in verbs) and any(sentence.is_in("or", n - 1) for n in verbs)
    return (has_points and is_moved) or wavers
