"""A campaign's characters and their seats. Each is loaded when it is asked for, so a large bestiary costs nothing."""

import json
from functools import lru_cache
from itertools import count
from typing import Any, Generic

from pbp_assistant.game.events import Document
from pbp_assistant.game.state import C, CharacterId, Seat, Sheet

MAX_CHARACTERS = 2000


@lru_cache(maxsize=MAX_CHARACTERS)
def _sheet(kind: type[Sheet], stored: str) -> Sheet:
    return kind.model_validate(json.loads(stored))


class Cast(Generic[C]):
    def __init__(self, document: Document, character_type: type[C], sheet_type: type[Sheet]) -> None:
        self._stored: Document = document.get("characters", {})
        self._stored_seats: Document = document.get("seats", {})
        self._character_type, self._sheet_type = character_type, sheet_type
        self._sheets: dict[CharacterId, Sheet] = {}
        self._seats: dict[CharacterId, Seat] = {}
        self.loaded: dict[CharacterId, C] = {}
        """The only ones that can have changed."""

    def __getitem__(self, who: CharacterId) -> C:
        if who not in self.loaded:
            sheet = self._sheets[who] = _sheet(self._sheet_type, json.dumps(self._stored[who]["sheet"]))
            self.loaded[who] = self._character_type.model_validate(self._stored[who] | {"id": who, "sheet": sheet})
        return self.loaded[who]

    def knows(self, who: str) -> bool:
        return who in self._stored or who in self.loaded

    def seat(self, who: CharacterId) -> Seat:
        if who not in self._seats:
            self._seats[who] = Seat.model_validate(self._stored_seats[who])
        return self._seats[who]

    def name_of(self, who: CharacterId) -> str:
        return self.loaded[who].name if who in self.loaded else str(self._stored[who]["sheet"]["name"])

    def names(self) -> dict[CharacterId, str]:
        """Every name by its character's id, the retired too."""
        stored = {CharacterId(who): character["sheet"]["name"] for who, character in self._stored.items()}
        return stored | {who: character.name for who, character in self.loaded.items()}

    def seats_with(self, field: str) -> dict[CharacterId, Any]:
        """One field of every seat where it is set, without loading them."""
        values = {who: seat.get(field) for who, seat in self._stored_seats.items()}
        values |= {who: getattr(seat, field) for who, seat in self._seats.items()}
        return {CharacterId(who): value for who, value in values.items() if value}

    def having(self, field: str) -> list[C]:
        """Those who have anything in that field, without loading the rest."""
        ids = [*self.loaded, *(CharacterId(who) for who, character in self._stored.items() if character.get(field))]
        return [self[who] for who in dict.fromkeys(ids) if getattr(self[who], field)]

    def whose_sheet_has(self, field: str, value: object) -> list[CharacterId]:
        return [CharacterId(who) for who, character in self._stored.items() if character["sheet"].get(field) == value]

    def create(self, character: C, seat: Seat) -> C:
        # No name holds a colon, and characters of format 0001 have their first name for an id.
        ids = (CharacterId(f"id:{number}") for number in count(len(self._stored) + 1))
        character.id = next(who for who in ids if not self.knows(who))
        self.loaded[character.id], self._seats[character.id] = character, seat
        return character

    def dump(self) -> Document:
        characters = {str(who): self._dump(character) for who, character in self.loaded.items()}
        seats = {str(who): seat.model_dump(mode="json", exclude_none=True) for who, seat in self._seats.items()}
        return {"characters": self._stored | characters, "seats": self._stored_seats | seats}

    def _dump(self, character: C) -> Document:
        is_same = character.sheet is self._sheets.get(character.id)
        sheet = (
            self._stored[character.id]["sheet"]
            if is_same
            else character.sheet.model_dump(mode="json", exclude_none=True)
        )
        return character.model_dump(mode="json", exclude_none=True, exclude={"id", "sheet"}) | {"sheet": sheet}
