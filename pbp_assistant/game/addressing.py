"""Whom a tag is for, and in which scene it plays."""

from dataclasses import dataclass, replace

from pbp_assistant.game.game import Game
from pbp_assistant.game.grammar import Tag, match
from pbp_assistant.game.names import find_character, pick
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.words import candidates, fold

_PRIVATE = "gm"
"""What the option `hilo` calls the private thread."""


@dataclass(frozen=True, slots=True)
class Source:
    """Where some tags were typed, and by whom."""

    scene: str
    account: str
    is_gm: bool
    is_guest: bool = False
    thread: str | None = None
    post: int | None = None
    url: str | None = None
    style_note: Phrase | None = None


def scene_meant(game: Game, source: Source, tag: Tag, verb: Verb) -> tuple[str, Tag]:
    """For a tag typed in private. Gives it back without its option `hilo`."""
    if not source.is_gm:
        if not verb.answers_in_place:
            raise Refusal("authority.private")
        return BACKSTAGE, tag
    if found := match(r"(.*), ?(?:hilo|thread):? ([\w-]+)(,.*)?", tag.text):
        scenes = {_PRIVATE: BACKSTAGE} | {fold(thread): thread for thread in game.threads}
        if fold(found[2]) not in scenes or (scenes[fold(found[2])] == BACKSTAGE and verb.words[0] == "combate"):
            raise Refusal("scene.which", threads=list(game.threads))
        return scenes[fold(found[2])], replace(tag, text=found[1] + found[3])
    if verb.answers_in_place or _is_about_a_private_roll(game, tag, verb):
        return BACKSTAGE, tag
    fights = {thread: fight for thread in game.threads if (fight := game.scene(thread).fight)}
    about = [
        thread
        for thread, fight in fights.items()
        if candidates(tag.subject or "", fight.fighters) or any(fold(name) in fold(tag.text) for name in fight.fighters)
    ]
    for likely in (list(game.threads), about, [] if verb.words[0] == "combate" else list(fights)):
        if len(likely) == 1:
            return likely[0], tag
    raise Refusal("scene.which", threads=list(game.threads))


def _is_about_a_private_roll(game: Game, tag: Tag, verb: Verb) -> bool:
    """Private rolls have their own numbers, and their own place in what was played last."""
    journal = game.journal
    if verb.words[0] == "deshacer":
        latest = {scene: [step.id for step in journal.last_orders(scene, 1)] for scene in (*game.threads, BACKSTAGE)}
        return max(latest, key=lambda scene: latest[scene]) == BACKSTAGE
    if verb.words[0] == "corregir" and (found := match(r"#? ?(\d{1,9}).*", tag.text)):
        if not journal.verdict(BACKSTAGE, int(found[1])):
            return False
        if public := [thread for thread in game.threads if journal.verdict(thread, int(found[1]))]:
            raise Refusal("scene.which", threads=[*public, _PRIVATE])
        return True
    return False


def actor_meant(table: AnyTable, source: Source, tag: Tag, verb: Verb) -> str | None:
    own = [] if source.is_guest else table.played_by(source.account)
    if not own and not source.is_gm and (tag.subject or verb.use is not Use.ANYONE):
        _refuse_misspelt_account(table, source.account)
    if verb.use is Use.GM and not source.is_gm:
        raise Refusal("authority.gm_only")
    if tag.subject:
        if not source.is_gm and candidates(tag.subject, own):
            return pick(tag.subject, own)
        fighters = table.scene.fight.fighters if table.scene.fight else {}
        here = candidates(tag.subject, fighters)
        exact = [name for name in table.characters if fold(name) == fold(tag.subject)]
        name: str = here[0] if len(here) == 1 and not exact else find_character(table, tag.subject).name
        if not source.is_gm:
            raise Refusal("authority.not_yours", name=name)
        return name
    if len(own) == 1:
        return own[0]
    if verb.use in (Use.ACTION, Use.INSTANT):
        key = "actor.several" if own else "actor.gm" if source.is_gm else "actor.none"
        raise Refusal(key, names=own, account=source.account, tag=tag.inside)
    return None


def _refuse_misspelt_account(table: AnyTable, account: str) -> None:
    """Authority needs the exact name, since a forum may have both an Óscar and an Oscar."""
    for written in (table.house.gm, *(seat.player for seat in table.state.seats.values() if seat.player)):
        if written != account and fold(written) == fold(account):
            raise Refusal("authority.spelling", written=written, account=account, is_gm=written == table.house.gm)
