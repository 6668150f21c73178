"""Taking the tags of one post: each is read into an order, and played now or left to wait for its turn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pbp_assistant.game import queue, resuming, turns, undoing, views
from pbp_assistant.game.addressing import Source, actor_meant, scene_meant
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.grammar import MAX_TAGS, Tag
from pbp_assistant.game.journal import Kind, Role
from pbp_assistant.game.orders import AnyVerb, Call, Use, Wording
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import GM_THREAD, CharacterId, Order, WaitingTurn
from pbp_assistant.posts.brackets import Bracket

ECHO_LENGTH = 120


class TagResult(StrEnum):
    DONE = "done"
    WAITING = "waiting"
    REFUSED = "refused"
    HELD = "held"  # sound, but part of a turn that has a refused tag


@dataclass(frozen=True, slots=True)
class _AddressedTag:
    cause: str
    typed: str
    tag: Tag
    verb: AnyVerb
    scene: str
    actor: CharacterId | None
    account: str
    follows_gm_thread: bool


def take(game: Game, source: Source, brackets: dict[str, Bracket]) -> dict[str, TagResult]:
    """Answer a post's tags, which are keyed by cause. Turns are left waiting for `turns.advance`."""
    results = dict.fromkeys(brackets, TagResult.REFUSED)
    if len(brackets) > MAX_TAGS:
        _refuse(game, source, next(iter(brackets.values())).typed, Refusal("tag.too_many", limit=MAX_TAGS))
        return results
    gathering: dict[CharacterId | None, list[_AddressedTag]] = {}
    unread_action = False
    for cause, bracket in brackets.items():
        try:
            given = _address(game, source, cause, bracket)
        except Refusal as refusal:
            _refuse(game, source, bracket.typed, refusal)
            # A player's misspelt tag may have been half of a turn, which must not be played without it.
            unread_action |= not source.is_gm and refusal.phrase.values.get("is_action", False)
            continue
        if given.verb.use is Use.ACTION or (given.verb.joins_turn and given.actor in gathering):
            gathering.setdefault(given.actor, []).append(given)
        else:
            results[cause] = _at_once(game, source, given)
    for turn in gathering.values():
        results |= _hold(game, source, turn) if unread_action else _queue(game, source, turn)
    return results


def withdraw(game: Game, thread: str, post: int) -> list[str]:
    """Drop the waiting turns that a post gave, and name their causes."""
    causes: list[str] = []
    for scene in game.threads:
        waiting = game.scene(scene).waiting
        if theirs := [who for who, turn in waiting.items() if (turn.thread, turn.post) == (thread, post)]:
            with game.step(scene) as table:
                for who in theirs:
                    table.characters.seat(who).last_order_post = 0
                    causes += [order.cause for order in table.scene.waiting.pop(who).orders if order.cause]
    return causes


def _address(game: Game, source: Source, cause: str, bracket: Bracket) -> _AddressedTag:
    tag = game.config.vocabulary.read(bracket, game.names)
    assert tag, "only tags are given"
    verb = game.config.vocabulary.verb_of(tag)
    scene, tag = scene_meant(game, source, tag, verb) if source.scene == GM_THREAD else (source.scene, tag)
    actor = actor_meant(game.trial(scene or GM_THREAD), source, tag, verb)
    account = "" if source.is_guest and verb.id != "roll" else source.account
    return _AddressedTag(
        cause, bracket.typed, replace(tag, subject=None), verb, scene or GM_THREAD, actor, account, not scene
    )


def _read(table: GameTable, source: Source, given: _AddressedTag) -> Order:
    character = table.characters[given.actor] if given.actor else None
    order = given.verb.read_order(table, Wording(given.account, source.is_gm, character, given.tag.inside, given.tag))
    return order.model_copy(update={"cause": given.cause})


def _at_once(game: Game, source: Source, given: _AddressedTag) -> TagResult:
    done = 0
    try:
        order = _read(game.trial(given.scene), source, given)
        each = undoing.of_gm_thread(game, order) if given.follows_gm_thread else [(given.scene, order)]
        for scene, order in each:
            _play_at_once(game, source, replace(given, scene=scene), order)
            done += 1
    except Refusal as refusal:
        if not done:
            _refuse(game, source, given.typed, refusal, given.actor)
            return TagResult.REFUSED
        with game.step(source.scene) as table:
            table.say("undo.partly", done=done, reason=refusal.phrase)
    fight = game.scene(given.scene).fight
    if fight and not fight.round:
        # At once, so that the same post can go on to give the NPCs' orders.
        turns.open_round(game, given.scene)
    return TagResult.DONE


def _play_at_once(game: Game, source: Source, given: _AddressedTag, order: Order) -> None:
    def play(table: GameTable) -> None:
        character = table.characters[given.actor] if given.actor else None
        call = Call(given.account, source.is_gm, character, order.tag, order.model_copy(deep=True))
        call.is_private, call.style_note = source.scene == GM_THREAD, source.style_note
        table.system.play_call(table, given.verb, call)

    scene, trial = given.scene, game.trial(given.scene)
    places = views.places(trial) if trial.scene.fight and given.verb.undoable else None
    ending = resuming.ending_in_question(game, scene, given.verb, play)
    with resuming.back_in_the_fight(trial, ending):
        play(trial)
    if source.scene == GM_THREAD and given.verb.id != "undo" and _touches_only_the_unmet(trial):
        scene = GM_THREAD
    if scene != source.scene:
        turns.attend(game, scene, None)
    with game.step(scene, Kind.ORDER if given.verb.undoable else Kind.NOTE) as table:
        step = table.step
        step.title, step.word, step.url, step.post = str(given.tag), order.word, source.url, source.post
        step.characters, step.from_gm_thread = [given.actor] if given.actor else [], source.is_gm_thread
        with resuming.back_in_the_fight(table, ending):
            play(table)
        if places is not None and table.scene.fight and _has_moved(places, views.places(table)):
            with table.in_secret(order.hidden):
                table.tell(views.order_of_play(table))


def _has_moved(earlier: list[list[dict[str, Any]]], now: list[list[dict[str, Any]]]) -> bool:
    """Whether the order of play has changed by more than someone dropping out of it."""
    names = {place["name"] for group in now for place in group}
    return now != list(filter(None, ([place for place in group if place["name"] in names] for group in earlier)))


def _touches_only_the_unmet(trial: GameTable) -> bool:
    """Announcing a change to a hidden NPC who is in no fight would give its name away."""
    touched = trial.finished().changed_characters
    fights = (trial.scene.fight, trial.game.scene(trial.step.thread).fight)
    met = {who for fight in fights if fight for who in fight.fighters}
    return bool(touched) and all(trial.is_hidden_npc(who) and who not in met for who in touched)


def _queue(game: Game, source: Source, turn: list[_AddressedTag]) -> dict[str, TagResult]:
    first, trial = turn[0], game.trial(turn[0].scene)
    who, scene = first.actor, trial.scene
    assert who
    if first.verb.id == "pass" and (not scene.fight or (who in scene.last_chance and trial.characters[who].out)):
        with game.step(first.scene, Kind.FLOW) as table:
            if table.scene.fight:
                table.fight.fighters[who].gave_up = True
            else:
                table.say("story.passes", name=who)
        return {given.cause: TagResult.DONE for given in turn}
    if source.post and source.post < trial.characters.seat(who).last_order_post:
        with game.step(source.scene) as table:
            table.say("order.superseded", name=who)
        return {given.cause: TagResult.HELD for given in turn}
    waiting = WaitingTurn(
        orders=[], arrival=scene.last_order + 1, thread=source.thread, post=source.post, url=source.url
    )
    waiting.is_private = source.scene == GM_THREAD
    try:
        _require_able(trial, who)
        for given in turn:
            trial.cause = given.cause
            waiting.orders.append(given.verb.stored(_read(trial, source, given)))
        trial.cause = first.cause
        trial.system.play(trial, [queue.turn_of(trial, who, waiting, is_new=True)])
    except Refusal as refusal:
        faulty = next((given for given in turn if given.cause == trial.cause), first)
        _refuse(game, source, faulty.typed, refusal, who)
        return {faulty.cause: TagResult.REFUSED} | _hold(game, source, [each for each in turn if each is not faulty])
    if first.scene != source.scene:
        turns.attend(game, first.scene, None)
    with game.step(first.scene) as table:
        table.scene.waiting[who], table.scene.last_order = waiting, waiting.arrival
        if source.post:
            table.characters.seat(who).last_order_post = source.post
    return {given.cause: TagResult.WAITING for given in turn}


def _require_able(table: GameTable, who: CharacterId) -> None:
    if who not in table.fight.fighters:
        raise Refusal("fight.not_in", name=who)
    if table.characters[who].out:
        raise Refusal("actor.out", name=who)


def _hold(game: Game, source: Source, turn: list[_AddressedTag]) -> dict[str, TagResult]:
    if turn:
        with game.step(source.scene) as table:
            table.say("order.held", name=turn[0].actor)
    return {given.cause: TagResult.HELD for given in turn}


def _refuse(game: Game, source: Source, typed: str, refusal: Refusal, actor: CharacterId | None = None) -> None:
    echo = typed if len(typed) <= ECHO_LENGTH else typed[:ECHO_LENGTH] + "…"
    with game.step(source.scene, Kind.NOTE, Role.REFUSAL) as table:
        table.step.title, table.step.url, table.step.post = echo, source.url, source.post
        table.step.characters = [actor] if actor else []
        # The reason may list a hidden NPC's traits.
        reason = Secret(refusal.phrase, table.step.characters, Phrase("refused.in_private"))
        table.say("refused", account=source.account, tag=echo, reason=reason)
