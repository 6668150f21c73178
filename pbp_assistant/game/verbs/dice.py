"""[tirada]: plain dice, and anything else handed to the system's verb "check"."""

from dataclasses import dataclass

from pbp_assistant.dice import notation
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.kit.plain_dice import PlainRoll, throw_plain
from pbp_assistant.game.kit.roll_changes import close_rolls
from pbp_assistant.game.kit.standard_verbs import DIFFICULTY
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Character
from pbp_assistant.words import fold

_LIMITS = {
    "dice": notation.MAX_DICE,
    "sides": notation.MAX_SIDES,
    "terms": notation.MAX_TERMS,
    "constant": notation.MAX_CONSTANT,
}


@dataclass(frozen=True)
class PlainDice:
    dice: str
    label: str
    difficulty: int | None


def read_roll(table: GameTable, wording: Wording[Character]) -> object:
    """Plain dice, or else whatever the system's reader returns."""
    if not (found := match(rf"(.+?)(?: \"(.*)\")?(?: {DIFFICULTY}(.+))?", wording.argument)):
        raise Refusal("dice.missing", example=Phrase(f"{table.system.name}.check_example"))
    dice = fold(found[1])
    if not notation.looks_like_dice(dice) or table.system.claims_dice(dice):
        if wording.character is None and len(own := table.party(wording.account)) > 1:
            raise Refusal("actor.several", names=[character.id for character in own], tag=wording.typed)
        return table.system.verbs_by_id["check"].read(table, wording)
    try:
        expression = notation.parse(dice)
    except notation.NotationError as error:
        raise Refusal(f"dice.{error.problem}", limit=_LIMITS.get(error.problem)) from None
    difficulty = option[1] if (option := wording.options.take(DIFFICULTY + "(.+)", "dif 10")) else found[3]
    if difficulty and not match(r"-?\d{1,7}", difficulty):
        raise Refusal("dice.difficulty", typed=difficulty)
    return PlainDice(str(expression), found[2], number(difficulty) if difficulty else None)


def roll(table: GameTable, call: Call[Character], order: object) -> None:
    character = call.character
    if not isinstance(order, PlainDice):
        if character:
            close_rolls(table, character)
        table.system.verbs_by_id["check"].play(table, call, order)
        return
    about = [character.id] if character else []
    table.say_secret(about, "dice.rolls", name=about[0] if about else call.account, dice=order.dice, label=order.label)
    throw_plain(table, character or call.account, PlainRoll(plain=order.dice, difficulty=order.difficulty, terms=[]))


_WORDS, _PROSE = "tirada|roll|tirar|tiro|dados|dice", r"(?:dice|tirar|dados) \D+|tiro (?:de|del|con|al?) \D+"
VERBS = (Verb("roll", _WORDS, Use.ANYONE, read_roll, roll, prose=_PROSE, in_place=True),)
