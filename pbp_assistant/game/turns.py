"""Playing a fight as far down its order as the orders in hand allow."""

from pbp_assistant.game import deadlines, queue, views
from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Kind, Role
from pbp_assistant.game.phrases import Line, Phrase, Refusal
from pbp_assistant.game.state import Character, Order
from pbp_assistant.game.table import AnyTable


def advance(game: Game, thread: str) -> None:
    while (scene := game.scene(thread)).fight and not scene.paused_at and _take_a_step(game, thread):
        pass


def _take_a_step(game: Game, thread: str) -> bool:
    table = game.trial(thread)
    if len(_sides_standing(table)) < 2:
        return _end_or_ask_the_fallen(game, thread)
    if table.scene.last_chance:
        with game.step(thread) as table:
            table.scene.last_chance = []
            deadlines.restart(table)
        return True
    groups = queue.groups(table)
    if not groups:
        open_round(game, thread)
        return True
    orders = {c.name: order for c in groups[0] if (order := queue.order_of(table, c))}
    if len(orders) < len(groups[0]):
        return False
    if table.scene.rounds_unattended > 1 and any(map(queue.is_automatic, orders.values())):
        _halt(game, thread)
        return False
    for name, order in orders.items():
        if refusal := queue.fault_in(game.trial(thread), name, order):
            _ask_again(game, thread, name, order, refusal)
            return True
    _play(game, thread, orders)
    return True


def open_round(game: Game, thread: str) -> None:
    with game.step(thread, Kind.FLOW, Role.OPENING) as table:
        fight = table.fight
        if fight.round:
            title = Phrase(f"{table.system.name}.round_summary", number=fight.round)
            table.step.lines.append(Line(views.summary(table, title, table.fighters)))
        fight.round += 1
        for fighter in fight.fighters.values():
            fighter.acted, fighter.after = False, None
        table.scene.asked_again = []
        table.scene.orders = {
            name: order for name, order in table.scene.orders.items() if not table.characters[name].out
        }
        table.scene.rounds_unattended += 1
        table.spend_cause(table.unspent(f"{fight.cause}.r{fight.round}"))
        table.say("round.title", title=views.round_title(table, fight.round))
        table.system.open_round(table)
        table.step.lines.append(Line(views.order_of_play(table)))
        deadlines.restart(table)


def _play(game: Game, thread: str, orders: dict[str, Order]) -> None:
    with game.step(thread, Kind.ORDER, Role.TURN) as table:
        posted = sorted(orders, key=lambda name: orders[name].arrival)
        turns = [queue.turn_of(table, name, orders[name]) for name in posted]
        table.step.characters = posted
        table.step.title = " ".join(str(call.tag) for turn in turns for call in turn.calls)
        table.step.url, table.step.post = orders[posted[0]].url, orders[posted[0]].post
        if not all(map(queue.is_automatic, orders.values())):
            table.scene.rounds_unattended = 0
        if len(turns) > 1:
            table.say("turn.simultaneous", names=posted)
        for turn in turns:
            name = turn.character.name
            table.fight.fighters[name].acted = True
            if turn.calls:
                table.scene.orders.pop(name, None)
            for call in turn.calls:
                table.spend_cause(call.cause)
        table.system.play(table, turns)
        for name in posted:
            if orders[name].tags and queue.is_automatic(orders[name]) and table.state.seats[name].player:
                table.say("turn.automatic", name=name)


def _ask_again(game: Game, thread: str, name: str, order: Order, refusal: Refusal) -> None:
    with game.step(thread, Kind.FLOW, Role.TURN) as table:
        scene, character = table.scene, table.characters[name]
        table.step.characters, table.step.url = [name], order.url
        if name in scene.asked_again and queue.is_automatic(order):
            # Not even defending is open to this absentee.
            scene.orders[name] = Order(tags=[])
            return
        scene.orders.pop(name, None)
        scene.asked_again.append(name)
        again = not table.is_absent(character)
        table.confide(
            Phrase("turn.failed", name=name, reason=refusal.phrase, again=again),
            Phrase("turn.failed", name=name, reason="", again=again),
            about=[character],
        )
        if again:
            deadlines.renew(table)


def _halt(game: Game, thread: str) -> None:
    with game.step(thread) as table:
        if not table.scene.halted:
            table.scene.halted, table.scene.deadline = True, None
            table.say("fight.unattended", gm=table.house.gm)


def attend(game: Game, thread: str, account: str | None) -> None:
    """A person has posted: standing orders may run again, and a story turn that they owed is taken."""
    scene = game.scene(thread)
    if not scene.rounds_unattended and not scene.asked:
        return
    with game.step(thread) as table:
        scene = table.scene
        # A round that has not begun is the one whole round that they may then run.
        is_begun = scene.fight and any(fighter.acted for fighter in scene.fight.fighters.values())
        scene.rounds_unattended = 0 if is_begun or not scene.fight else 1
        if scene.halted:
            scene.halted = False
            deadlines.restart(table)
        if scene.asked:
            seats = table.state.seats
            scene.asked = [name for name in scene.asked if (seats[name].player or table.house.gm) != account]
            if not queue.owing(table):
                scene.asked, scene.deadline = [], None
                table.ask_gm("gm.story_turn_done")


def _sides_standing(table: AnyTable) -> set[int]:
    return {table.fight.fighters[c.name].side for c in table.fighters if not c.out}


def _end_or_ask_the_fallen(game: Game, thread: str) -> bool:
    with game.step(thread, Kind.FLOW) as table:
        offers = {c.name: offer for c in _beaten(table) if (offer := table.system.may_return(table, c))}
        if not offers:
            end_fight(table, [c.name for c in table.fighters if not c.out])
            return False
        if newly_asked := [name for name in offers if name not in table.scene.last_chance]:
            table.step.lines += [Line(offers[name]) for name in newly_asked]
            deadlines.restart(table)
        table.scene.last_chance = list(offers)
    return False


def _beaten(table: AnyTable) -> list[Character]:
    fighters, standing = table.fight.fighters, _sides_standing(table)
    fallen = (c for c in table.fighters if fighters[c.name].side not in standing)
    return [c for c in fallen if not fighters[c.name].gave_up and not table.is_absent(c)]


def end_fight(table: AnyTable, winners: list[str]) -> None:
    fighters = table.fighters
    table.step.round = table.fight.round
    for character in fighters:
        table.system.leave(table, character)
    table.step.lines.append(Line(views.summary(table, Phrase("fight.over", winners=winners), fighters)))
    if unplayed := [c.name for c in fighters if c.name in table.scene.orders and table.seat(c).player]:
        table.say("fight.unplayed", names=unplayed)
    table.scene.fight = None
    clear_waiting(table)


def clear_waiting(table: AnyTable) -> None:
    scene = table.scene
    scene.orders, scene.asked, scene.asked_again, scene.last_chance = {}, [], [], []
    scene.deadline, scene.halted, scene.rounds_unattended = None, False, 0
