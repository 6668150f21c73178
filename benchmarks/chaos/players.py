"""The people at one table. Each tag carries a mark of its own, which its answer repeats."""

import random
from dataclasses import dataclass
from typing import Any

from pbp_assistant.demo.board import Board
from pbp_assistant.game.state import Scene

GM = "DJ"
PLAYERS = {"Ágata": "Marta", "Bruma": "Íñigo"}
FOE = "Kraken"
LONGEST_FIGHT = 4
"""In rounds."""


@dataclass(frozen=True)
class Rules:
    hero: dict[str, Any]
    foe: dict[str, Any]
    check: str
    attack: str
    cure: str

    @property
    def sheets(self) -> list[dict[str, Any]]:
        heroes = [{"name": name, "player": player, **self.hero} for name, player in PLAYERS.items()]
        return [*heroes, {"name": FOE, **self.foe}]


_TRAITS = {"Agilidad": 3, "Fuerza": 7, "Dureza": 3, "Voluntad": 3, "Percepción": 3, "Intelecto": 2}
_SAILOR = {
    "level": 0,
    "bcat": 1,
    "attributes": {"FUE": 4, "DIN": 2, "INT": 3, "VOL": 2, "SUE": 3},
    "domains": {"DFIS": 2, "DBAT": 3, "DSOC": 1},
    "combat": {
        "attack": "FUE+DBAT",
        "defense": "DIN+DFIS",
        "impact": "FUE+DBAT",
        "physical_resistance": "DFIS",
        "mental_resistance": "VOL",
    },
}
RULES = {
    "pp": Rules(
        hero={"kind": "hero", "traits": _TRAITS, "health": 8},
        foe={"kind": "villain", "traits": _TRAITS | {"Agilidad": 2}, "health": 16},
        check="tirada Agilidad dif 2",
        attack="ataque Fuerza a {}",
        cure="ajustar {} salud +20",
    ),
    "spu": Rules(_SAILOR, _SAILOR, "tirada INT+DSOC dif 12", "ataque a {}", "ajustar {} daño fisico -99"),
}


@dataclass(frozen=True)
class Tag:
    cause: str
    mark: str
    hidden: bool


class Players:
    def __init__(self, system: str, board: Board, seed: int) -> None:
        self.system = system
        self.url = board.new_thread(GM, f"Caos {system}", "Empieza la partida.")
        self.thread = self.url.rstrip("/").rpartition("-")[2]
        self.tags: list[Tag] = []
        self.fights = 0
        self.last_post = 0
        self._rules = RULES[system]
        self._board = board
        self._random = random.Random(f"{system} {seed}")

    def take_turn(self, scene: Scene, names: dict[str, str], fallen: set[str]) -> None:
        """One post outside the fight, and those that the fight is waiting for, in any order."""
        asides = [self._rules.check, "tirada 3d6+1", "tirada 2d20, oculta", "tirada 500d6", "tirda 2d6"]
        self._post(self._random.choice(list(PLAYERS.values())), self._random.sample(asides, 2))
        if not scene.fight:
            self.fights += 1
            cures = [self._rules.cure.format(name) for name in (*PLAYERS, FOE)]
            self._post(GM, cures, f"[combate {', '.join(PLAYERS)} contra {FOE}]")
        elif scene.last_chance or scene.fight.round > LONGEST_FIGHT:
            self.end_fight()
        else:
            to_act = [names[who] for who, f in scene.fight.fighters.items() if not f.acted and who not in scene.waiting]
            owing = [name for name in to_act if name not in fallen]
            for name in self._random.sample(owing, len(owing)):
                if name == FOE:
                    target = self._random.choice([hero for hero in PLAYERS if hero not in fallen])
                    self._post(GM, [f"como {FOE}: {self._rules.attack.format(target)}"])
                else:
                    self._post(PLAYERS[name], [self._rules.attack.format(FOE)])

    def end_fight(self) -> None:
        self._post(GM, ["fin"])

    def _post(self, author: str, tags: list[str], ending: str = "") -> None:
        marked = {f"marca{self.system}{len(self.tags) + n}x": tag for n, tag in enumerate(tags)}
        text = " ".join(["La marea subió.", *(f"[{tag}, motivo: {mark}]" for mark, tag in marked.items()), ending])
        self.last_post = self._board.post(author, self.url, text)
        for number, (mark, tag) in enumerate(marked.items(), 1):
            self.tags.append(Tag(f"t{self.thread}.p{self.last_post}.{number}", mark, "oculta" in tag))
