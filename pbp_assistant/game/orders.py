"""Taking the tags of one post: who may give them, for whom, in which scene, now or at their turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pbp_assistant.game import queue, turns
from pbp_assistant.game.game import Game
from pbp_assistant.game.grammar import MAX_TAGS, Tag, match
from pbp_assistant.game.journal import Kind, Role
from pbp_assistant.game.names import find_character, pick
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import BACKSTAGE, Order, OrderTag
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.posts.brackets import Bracket
from pbp_assistant.words import candidates, fold

ECHO_LENGTH = 120


class Fate(StrEnum):
    DONE = "done"
    WAITING = "waiting"
    REFUSED = "refused"
    HELD = "held"  # sound, but part of a turn that has a refused tag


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
    style_notes: Sequence[Phrase] = ()


@dataclass(frozen=True, slots=True)
class _Given:
    cause: str
    typed: str
    tag: Tag
    verb: Verb
    scene: str
    actor: str | None


def take(game: Game, source: Source, brackets: dict[str, Bracket]) -> dict[str, Fate]:
    """Answer a post's tags, which are keyed by cause. Turns are left waiting for `turns.advance`."""
    if len(brackets) > MAX_TAGS:
        _refuse(game, source, next(iter(brackets.values())).typed, Refusal("tag.too_many", limit=MAX_TAGS))
        return dict.fromkeys(brackets, Fate.REFUSED)
    fates = dict.fromkeys(brackets, Fate.REFUSED)
    gathering: dict[str | None, list[_Given]] = {}
    unread_action = False
    for cause, bracket in brackets.items():
        try:
            given = _read(game, source, cause, bracket)
        except Refusal as refusal:
            _refuse(game, source, bracket.typed, refusal)
            # A player's misspelt tag may have been half of a turn, which must not be played without it.
            unread_action |= not source.is_gm and refusal.phrase.key in ("tag.misspelt", "tag.unclosed")
            continue
        if given.verb.use is Use.ACTION or (given.verb.joins_turn and given.actor in gathering):
            gathering.setdefault(given.actor, []).append(given)
        else:
            fates[cause] = _at_once(game, source, given)
    for turn in gathering.values():
        fates |= _hold(game, source, turn) if unread_action else _queue(game, source, turn)
    return fates


def withdraw(game: Game, thread: str, post: int) -> list[str]:
    """Drop the waiting orders that a post gave, and name their causes."""
    causes: list[str] = []
    for scene in game.threads:
        orders = game.scene(scene).orders
        if names := [name for name, order in orders.items() if (order.thread, order.post) == (thread, post)]:
            with game.step(scene) as table:
                causes += [tag.cause for name in names for tag in table.scene.orders.pop(name).tags if tag.cause]
    return causes


def _read(game: Game, source: Source, cause: str, bracket: Bracket) -> _Given:
    tag = game.house.vocabulary.read(bracket)
    assert tag, "only tags are given"
    verb = game.house.vocabulary.verb_of(tag)
    if verb.use is Use.GM and not source.is_gm:
        raise Refusal("authority.gm_only")
    scene = source.scene
    if scene == BACKSTAGE:
        scene, tag = _scene_meant(game, source, tag, verb)
    table = game.trial(scene)
    actor = _actor(table, source, tag, verb)
    return _Given(cause, bracket.typed, replace(tag, subject=None), verb, scene, actor)


def _scene_meant(game: Game, source: Source, tag: Tag, verb: Verb) -> tuple[str, Tag]:
    if not source.is_gm:
        if not verb.answers_in_place:
            raise Refusal("authority.private")
        return BACKSTAGE, tag
    if found := match(r"(.*), ?(?:hilo|thread):? ([\w-]+)(,.*)?", tag.text):
        named = [thread for thread in game.threads if fold(thread) == fold(found[2])]
        if not named:
            raise Refusal("scene.which", threads=list(game.threads))
        return named[0], replace(tag, text=found[1] + found[3])
    if verb.answers_in_place:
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


def _actor(table: AnyTable, source: Source, tag: Tag, verb: Verb) -> str | None:
    seats = table.state.seats
    own = [name for name, seat in seats.items() if seat.player == source.account and not seat.retired]
    own = [] if source.is_guest else sorted(own)
    if tag.subject:
        if not source.is_gm and candidates(tag.subject, own):
            return pick(tag.subject, own)
        fighters = table.scene.fight.fighters if table.scene.fight else {}
        here = candidates(tag.subject, fighters)
        exact = [name for name in seats if fold(name) == fold(tag.subject)]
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


def _at_once(game: Game, source: Source, given: _Given) -> Fate:
    def handle(table: AnyTable) -> None:
        character = table.characters[given.actor] if given.actor else None
        account = "" if source.is_guest and given.verb.words[0] != "tirada" else source.account
        table.handle(Call(given.tag, account, source.is_gm, character, given.cause, style_notes=source.style_notes))

    try:
        handle(game.trial(given.scene))
        if given.scene != source.scene:
            turns.attend(game, given.scene, None)
        with game.step(given.scene, Kind.ORDER if given.verb.undoable else Kind.NOTE) as table:
            table.step.title, table.step.url, table.step.post = str(given.tag), source.url, source.post
            table.step.characters = [given.actor] if given.actor else []
            handle(table)
    except Refusal as refusal:
        _refuse(game, source, given.typed, refusal, given.actor)
        return Fate.REFUSED
    fight = game.scene(given.scene).fight
    if fight and not fight.round:
        # At once, so that the same post can go on to give the NPCs' orders.
        turns.open_round(game, given.scene)
    return Fate.DONE


def _queue(game: Game, source: Source, turn: list[_Given]) -> dict[str, Fate]:
    first = turn[0]
    name = first.actor
    assert name
    trial = game.trial(first.scene)
    scene, passes = trial.scene, first.verb.words[0] == "paso"
    if passes and (name in scene.last_chance or not scene.fight):
        with game.step(first.scene, Kind.FLOW) as table:
            if table.scene.fight:
                table.fight.fighters[name].gave_up = True
        return {given.cause: Fate.DONE for given in turn}
    if source.post and source.thread == first.scene and source.post < trial.state.seats[name].last_order_post:
        # Mended by editing, after a later post had already given this turn's order.
        return {given.cause: Fate.HELD for given in turn}
    tags = [OrderTag(tag=given.tag.inside, cause=given.cause) for given in turn]
    order = Order(tags=tags, arrival=scene.last_order + 1, thread=source.thread, post=source.post, url=source.url)
    if refusal := _cannot_act(trial, name) or queue.fault_in(trial, name, order):
        faulty = next((given for given in turn if given.cause == trial.cause), first)
        _refuse(game, source, faulty.typed, refusal, name)
        return {faulty.cause: Fate.REFUSED} | _hold(game, source, [given for given in turn if given is not faulty])
    if first.scene != source.scene:
        turns.attend(game, first.scene, None)
    with game.step(first.scene) as table:
        table.scene.orders[name] = order
        table.scene.last_order = order.arrival
        if source.post and source.thread == first.scene:
            table.state.seats[name].last_order_post = source.post
        if table.fight.fighters[name].acted:
            table.say("order.next_round", name=name)
    return {given.cause: Fate.WAITING for given in turn}


def _cannot_act(table: AnyTable, name: str) -> Refusal | None:
    if not table.scene.fight:
        return Refusal("fight.none")
    if name not in table.fight.fighters:
        return Refusal("fight.not_in", name=name)
    return Refusal("actor.out", name=name) if table.characters[name].out else None


def _hold(game: Game, source: Source, turn: list[_Given]) -> dict[str, Fate]:
    if turn:
        with game.step(source.scene) as table:
            table.say("order.held", name=turn[0].actor)
    return {given.cause: Fate.HELD for given in turn}


def _refuse(game: Game, source: Source, typed: str, refusal: Refusal, actor: str | None = None) -> None:
    echo = typed if len(typed) <= ECHO_LENGTH else typed[:ECHO_LENGTH] + "…"
    with game.step(source.scene, Kind.NOTE, Role.REFUSAL) as table:
        table.step.title, table.step.url, table.step.post = echo, source.url, source.post
        table.step.characters = [actor] if actor else []
        # The reason may list a hidden NPC's traits.
        table.confide(
            Phrase("refused", account=source.account, tag=echo, reason=refusal.phrase),
            Phrase("refused", account=source.account, tag=echo, reason=Phrase("refused.in_private")),
            about=[table.characters[actor]] if actor else [],
        )
