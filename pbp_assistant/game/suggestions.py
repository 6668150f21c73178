"""The suggestion that an account was last made, which a yes accepts."""

from collections.abc import Sequence

from pbp_assistant.game.addressing import Source
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.state import Suggestion


def offer(table: GameTable, source: Source, shares: Sequence[tuple[str, str]]) -> None:
    """`shares` has the suggested tags and the refused tag's cause, once or for each member of a group."""
    (tags, cause), *fellows = shares
    table.scene.suggested[source.account] = Suggestion(
        tags=tags,
        cause=cause,
        fellows=fellows,
        post=source.post,
        round=_round(table),
        until=table.now + Suggestion.GOOD_FOR,
    )


def pending(table: GameTable, source: Source) -> Suggestion | None:
    """One that was accepted stays so for that post, which is taken again if it is edited while its order waits."""
    found = None if source.is_guest else table.scene.suggested.get(source.account)
    if found and found.accepted_in is not None:
        return found if source.is_edit and found.accepted_in == source.post else None
    if found and found.post and source.place and found.post >= source.place:
        return None  # it came after this yes
    return found if found and table.now < found.until and found.round == _round(table) else None


def accept(game: Game, source: Source, cause: str, *, is_a_turn: bool) -> None:
    """The refused tag's cause is spent, so that mending it does not play it again. A later turn prevails anyway."""
    with game.step(source.scene) as table:
        table.scene.suggested[source.account].accepted_in = source.post
        if not is_a_turn and not table.journal.is_spent(cause):
            table.spend_cause(cause)


def forget(game: Game, source: Source) -> None:
    """The account has gone on to another order."""
    found = None if source.is_guest else game.scene(source.scene).suggested.get(source.account)
    if found and found.accepted_in is None:
        with game.step(source.scene) as table:
            del table.scene.suggested[source.account]


def withdraw(game: Game, scene: str, post: int) -> None:
    """Drop the one that answered a post, which has been changed or deleted."""
    for account, suggestion in game.scene(scene).suggested.items():
        if suggestion.post == post and suggestion.accepted_in is None:
            with game.step(scene) as table:
                del table.scene.suggested[account]


def _round(table: GameTable) -> int | None:
    return table.scene.fight.round if table.scene.fight else None
