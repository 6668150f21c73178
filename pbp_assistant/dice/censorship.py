"""What a forum's word censor may have taken out of a proof, a key or a reference, whose letters can spell anything."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, product

_LETTERS = "aeoicsuptnrldmgfkbhjyxvwzq"
"""Those that are commonest in rude words come first, so that a search ends sooner."""
_ALPHABET = _LETTERS + "234567"
_FOREIGN = re.compile(f"[^{_ALPHABET}]")

_CENSORED = (
    "ano ass cum fag feo fea fuk gay hdp jew kkk pis ptm ctm sex tit wtf xxx "
    "anal anus arse boob butt caca cago clit cock cojo cono coon crap culo cunt damn dick dyke fuck hell homo jode "
    "joto kike mear moro nazi paja paki pedo pene pija piss pito poop porn puta puto rape sexo shit slut spic teta "
    "tits twat wank "
    "bitch cagar chink choto folla idiot joder mamon nigga penis perra polla porno prick pussy semen tonta tonto "
    "verga whore zorra"
)
USUAL_WORDS = tuple(_CENSORED.split())
"""The short words that boards censor most. A longer one is in fewer than one proof in ten million."""
_HEXADECIMAL_WORD = re.compile(r"[a-f]{3}|69|88|420|666|[4a]55|b00|fa6")


def may_spell_a_word(hexadecimal: str) -> bool:
    return bool(_HEXADECIMAL_WORD.search(hexadecimal))


def likely_originals(shown: str, length: int, words: Iterable[str] = USUAL_WORDS) -> Iterator[str]:
    """Yield the codes of this length that could have become `shown` by losing one of `words` or any three letters."""
    yield "".join(shown.split())  # some forums break long words
    head, tail = _intact_ends(shown)
    for word in words:
        kept = length - len(word)
        # The replacement may be letters too, or nothing, so it can be anywhere in the intact ends.
        for before in range(max(0, kept - len(tail)), min(len(head), kept) + 1) if kept <= len(shown) else ():
            yield head[:before] + word + tail[len(tail) - (kept - before) :]
    yield from chain.from_iterable(_filled(shown, length, _ALPHABET, missing) for missing in (1, 2, 3))


def unlikely_originals(shown: str, length: int) -> Iterator[str]:
    """Yield those that lost any four letters. There are nearly half a million."""
    return _filled(shown, length, _LETTERS, 4)


def word_lost(shown: str, original: str) -> str:
    """Return the part of a code that is not in what is shown of it."""
    start = next((n for n, (a, b) in enumerate(zip(shown, original, strict=False)) if a != b), len(shown))
    ends = zip(reversed(shown[start:]), reversed(original[start:]), strict=False)
    kept = next((n for n, (a, b) in enumerate(ends) if a != b), len(shown[start:]))
    return original[start : len(original) - kept]


def _filled(shown: str, length: int, alphabet: str, missing: int) -> Iterator[str]:
    head, tail = _intact_ends(shown)
    if head != shown and len(head) + missing + len(tail) == length:
        for letters in product(alphabet, repeat=missing):
            yield head + "".join(letters) + tail


def _intact_ends(shown: str) -> tuple[str, str]:
    runs = _FOREIGN.split(shown)
    return runs[0], runs[-1]
