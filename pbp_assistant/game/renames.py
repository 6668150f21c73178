"""Keeping the state in step with its accounts' names."""

from pbp_assistant.game.events import Event
from pbp_assistant.game.table import AnyTable


def follow(table: AnyTable) -> None:
    """Put present names in place of former ones, which a rename, a tag, a file or an undo may have left."""
    state = table.state
    if not state.accounts or not (renamed := state.accounts.renamed()):
        return
    for who, player in table.characters.seats_with("player").items():
        if player in renamed:
            table.characters.seat(who).player = renamed[player]
    for key, pending in list(state.pending_sheets.items()):
        if (player := pending.sheet.get("player")) in renamed:
            pending.sheet = pending.sheet | {"player": renamed[player]}
        if (former := pending.account) in renamed:
            pending.account = renamed[former]
            state.pending_sheets[pending.account + key.removeprefix(former)] = state.pending_sheets.pop(key)
    for scene in state.scenes.values():
        scene.suggested = {renamed.get(account, account): made for account, made in scene.suggested.items()}
    state.no_style_notes = [renamed.get(account, account) for account in state.no_style_notes]


def as_named_now(table: AnyTable, event: Event) -> Event:
    """An undo must not take a rename for a later change of player."""
    accounts = table.state.accounts
    if accounts and event.path[0] == "seats" and event.path[2:] == ("player",) and event.after:
        return Event(event.path, event.before, accounts.current(event.after))
    return event
