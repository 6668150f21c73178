"""The names of settings and of their values, in both languages, from the files setting_words.toml."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from pbp_assistant.words import fold

_FILE = "setting_words.toml"
_ARTICLES = {"el", "la", "los", "las", "the"}


def plain(text: str) -> list[str]:
    """The words by which names are compared."""
    return [word for word in re.split(r"[\s_]+", fold(text)) if word and word not in _ARTICLES]


class Words:
    """One table of those files. What it lacks is known by the config's spelling alone."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = entries

    def name(self, key: str, language: str) -> str:
        spanish, _, english = self.entries.get(key, "").partition("|")
        return (spanish if language == "es" else english).split(",")[0].strip() or _own(key).replace("_", " ")

    def spellings(self, key: str) -> list[list[str]]:
        return list(filter(None, map(plain, [_own(key), *re.split("[,|]", self.entries.get(key, ""))])))

    def meant(self, typed: str, keys: Iterable[str]) -> str | None:
        return next((key for key in keys if plain(typed) in self.spellings(key)), None)

    def opening(self, typed: str, keys: Iterable[str]) -> tuple[str, int, str] | None:
        """The key with the longest spelling that the text starts with, that length, and the rest as it was typed."""
        words = [word for word in re.finditer(r"[^\s_:=.,]+", typed) if plain(word[0])]
        said = [fold(word[0]) for word in words]
        found = [(len(each), key) for key in keys for each in self.spellings(key) if said[: len(each)] == each]
        if not found:
            return None
        length, key = max(found)
        return key, length, typed[words[length - 1].end() :].strip(" :=.,")


def _own(key: str) -> str:
    return key.rpartition(".")[2]


@cache
def words_of(folder: Path) -> dict[str, Words]:
    """The common tables, with those in a system's folder if it has any."""
    files = [file for each in (Path(__file__).parent, folder) if (file := each / _FILE).exists()]
    tables = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    return {name: Words({k: v for each in tables for k, v in each.get(name, {}).items()}) for name in tables[0]}
