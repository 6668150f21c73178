"""The GM's second thoughts: undo, judge again, reveal. Each adds to the journal and deletes nothing."""

from collections.abc import Sequence
from typing import Any

from pbp_assistant.game import deadlines, turns
from pbp_assistant.game.events import Event, reverted
from pbp_assistant.game.grammar import match, number
from pbp_assistant.game.journal import Kind, PastStep
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Phrase, Refusal, arithmetic, signed
from pbp_assistant.game.state import Order, PlainVerdict
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable
from pbp_assistant.game.verbs.dice import judge

MAX_UNDONE = 99


def undo(table: AnyTable, call: Call[Any]) -> None:
    if not match(r"|[1-9]\d?", call.argument):
        raise Refusal("undo.count", limit=MAX_UNDONE)
    count = int(call.argument or 1)
    steps = table.journal.last_orders(table.step.thread, count)
    orders = [step for step in steps if step.kind is Kind.ORDER]
    if len(orders) < count:
        raise Refusal("undo.nothing", left=len(orders))
    events = [event for step in steps for event in step.events if _is_undoable(event)]
    table.state = table.load(reverted(events, table.journal.document))
    table.step.undoes = [step.id for step in steps]
    table.step.characters = list(dict.fromkeys(name for step in steps for name in step.characters))
    for character in table.characters.values():
        table.system.mend(character, table.rules)
    for step in orders:
        # Only the verb: the rest of a tag typed in private may be a secret.
        verb = table.house.vocabulary.parse(step.title[1:].partition("]")[0]).verb if step.title else ""
        table.say("undo.undone", verb=verb, names=step.characters)
    if rolls := sorted(roll for step in steps for roll in step.rolls):
        table.say("undo.rolls", numbers=rolls)
    # An order given for the round after must not be played as the turn that is owed again.
    owed = {event.path[-2] for step in orders for event in step.events if event.path[-1] == "acted"}
    if dropped := sorted(name for name in owed if table.scene.orders.pop(name, None)):
        table.say("undo.orders", names=dropped)
    _wait_anew(table, steps)


def _is_undoable(event: Event) -> bool:
    section, _, field, *_ = (*event.path, "", "")
    return (section == "characters" and field not in ("", "sheet")) or (section == "scenes" and field == "fight")


def _wait_anew(table: AnyTable, undone: Sequence[PastStep]) -> None:
    scene = table.scene
    if not scene.fight:
        if not scene.asked:
            turns.clear_waiting(table)
        return
    others = [other.fight for other in table.state.scenes.values() if other.fight and other is not scene]
    for name in scene.fight.fighters:
        if any(name in fight.fighters for fight in others):
            raise Refusal("fight.elsewhere", name=name)
    for event in (event for step in undone for event in step.events):
        if event.path[2:-1] == ("orders",) and event.after is None:
            # It was dropped unplayed, as when its target fell.
            order = Order(**event.before)
            if order.tags and all(tag.cause and not table.journal.is_spent(tag.cause) for tag in order.tags):
                scene.orders.setdefault(event.path[-1], order)
    scene.orders = {name: order for name, order in scene.orders.items() if name in scene.fight.fighters}
    scene.asked, scene.asked_again, scene.last_chance = [], [], []
    deadlines.renew(table)


def amend(table: AnyTable, call: Call[Any]) -> None:
    found = match(r"(# ?\d{1,9}|\d{1,9}) ?([-+] ?\d{1,3})", call.argument)
    if not found:
        raise Refusal("amend.how")
    roll, change = number(found[1]), number(found[2])
    verdict = table.verdict(roll)
    if verdict is None:
        raise Refusal("amend.no_roll", number=roll)
    table.say("amend.amends", number=roll, change="" if verdict.hidden else signed(change))
    table.hidden = table.hidden or verdict.hidden
    table.keep(verdict)
    if isinstance(verdict, PlainVerdict):
        assert verdict.check
        sum_shown = arithmetic(verdict.check.total, change)
        verdict.check.total += change
        judge(table, verdict, sum_shown)
    else:
        table.system.amend(table, verdict, roll, change)
        _reopen_if_revived(table)


def _reopen_if_revived(table: AnyTable) -> None:
    """A fight that ended with the blow that has just been taken back goes on."""
    revived = any(not c.out and table.before(c).out for c in table.characters.values())
    latest = table.journal.last_orders(table.step.thread, 1)
    if revived and not table.scene.fight and latest and latest[0].kind is Kind.FLOW:
        now = table.state.model_dump(mode="json", exclude_none=True)
        table.state = table.load(reverted(filter(_is_undoable, latest[0].events), now))
        table.hidden = False
        table.say("amend.goes_on")
        _wait_anew(table, latest[:1])


def reveal(table: AnyTable, call: Call[Any]) -> None:
    hidden = table.journal.hidden_rolls(table.step.thread)
    if found := match(r"#? ?(\d{1,9})", call.argument):
        verdict = table.verdict(int(found[1]))
        named = [roll for roll in hidden if roll.number == int(found[1])]
        if not named:
            raise Refusal("reveal.nothing", numbers=[roll.number for roll in hidden][-10:])
        # With it go the dice bought for it and the defence against it, unless that is a hidden NPC's.
        veiled = {name for name, character in table.characters.items() if table.is_veiled(character)} - {named[0].by}
        rolls = [r for r in hidden if r in named or (verdict and r.number in verdict.rolls and r.by not in veiled)]
    else:
        character = find_character(table, call.argument)
        rolls = [roll for roll in hidden if roll.by == character.name]
        spent_unseen, character.unseen_spend = character.unseen_spend, 0
        if not rolls and not spent_unseen and not table.is_veiled(character):
            raise Refusal("reveal.nothing", numbers=[roll.number for roll in hidden][-10:])
        if table.is_veiled(character) or not rolls:
            table.seat(character).revealed = True
            table.say("reveal.character", name=character.name)
    for roll in rolls:
        table.reveal(roll, Phrase("reveal.roll"))
        if roll.by in table.characters and all(other in rolls for other in hidden if other.by == roll.by):
            table.characters[roll.by].unseen_spend = 0


VERBS = (
    Verb(("deshacer", "undo"), undo, Use.GM, bare=True, undoable=False),
    Verb(("corregir", "amend", "correct"), amend, Use.GM),
    Verb(("revelar", "reveal"), reveal, Use.GM, undoable=False),
)
