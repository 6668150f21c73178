"""Taking the tags of one post: who may give them, for whom, in which scene, now or at their turn."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pbp_assistant.game import queue, turns
from pbp_assistant.game.addressing import Source, actor_meant, scene_meant
from pbp_assistant.game.game import Game
from pbp_assistant.game.grammar import MAX_TAGS, Tag
from pbp_assistant.game.journal import Kind, Role
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import BACKSTAGE, Order, OrderTag
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.posts.brackets import Bracket

ECHO_LENGTH = 120


class Fate(StrEnum):
    DONE = "done"
    WAITING = "waiting"
    REFUSED = "refused"
    HELD = "held"  # sound, but part of a turn that has a refused tag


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
            unread_action |= not source.is_gm and refusal.phrase.values.get("is_action", False)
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
                for name in names:
                    table.state.seats[name].last_order_post = 0
                causes += [tag.cause for name in names for tag in table.scene.orders.pop(name).tags if tag.cause]
    return causes


def _read(game: Game, source: Source, cause: str, bracket: Bracket) -> _Given:
    tag = game.house.vocabulary.read(bracket, game.names)
    assert tag, "only tags are given"
    verb = game.house.vocabulary.verb_of(tag)
    scene = source.scene
    if scene == BACKSTAGE:
        scene, tag = scene_meant(game, source, tag, verb)
    table = game.trial(scene)
    actor = actor_meant(table, source, tag, verb)
    return _Given(cause, bracket.typed, replace(tag, subject=None), verb, scene, actor)


def _at_once(game: Game, source: Source, given: _Given) -> Fate:
    def handle(table: AnyTable) -> None:
        character = table.characters[given.actor] if given.actor else None
        account = "" if source.is_guest and given.verb.words[0] != "tirada" else source.account
        call = Call(given.tag, account, source.is_gm, character, given.cause)
        call.is_private, call.style_note = source.scene == BACKSTAGE, source.style_note
        table.handle(call)

    try:
        handle(trial := game.trial(given.scene))
        if source.scene == BACKSTAGE and _touches_only_the_unmet(trial):
            given = replace(given, scene=BACKSTAGE)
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


def _touches_only_the_unmet(trial: AnyTable) -> bool:
    """Announcing a change to a hidden NPC who is in no fight would give its name away."""
    touched = [trial.characters[event.path[1]] for event in trial.finished().events if event.path[0] == "characters"]
    fought = trial.trial().fighters + trial.fighters
    met = {character.name for character in fought}
    return bool(touched) and all(trial.is_veiled(c) and c.name not in met for c in touched)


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
            else:
                table.say("story.passes", name=name)
        return {given.cause: Fate.DONE for given in turn}
    if source.post and source.post < trial.state.seats[name].last_order_post:
        with game.step(source.scene) as table:
            table.say("order.superseded", name=name)
        return {given.cause: Fate.HELD for given in turn}
    tags = [OrderTag(tag=given.tag.inside, cause=given.cause) for given in turn]
    order = Order(tags=tags, arrival=scene.last_order + 1, thread=source.thread, post=source.post, url=source.url)
    order.is_private = source.scene == BACKSTAGE
    if refusal := _cannot_act(trial, name) or queue.fault_in(trial, name, order):
        faulty = next((given for given in turn if given.cause == trial.cause), first)
        _refuse(game, source, faulty.typed, refusal, name)
        return {faulty.cause: Fate.REFUSED} | _hold(game, source, [given for given in turn if given is not faulty])
    if first.scene != source.scene:
        turns.attend(game, first.scene, None)
    with game.step(first.scene) as table:
        table.scene.orders[name] = order
        table.scene.last_order = order.arrival
        if source.post:
            table.state.seats[name].last_order_post = source.post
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
