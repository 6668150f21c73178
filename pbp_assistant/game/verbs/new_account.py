"""The GM's word that someone who was taken for a stranger is who their name says."""

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.names import without
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import Character
from pbp_assistant.words import fold


def read_account(table: GameTable, wording: Wording[Character]) -> str:
    return fold(wording.whole_text().removeprefix("@"))


def grant(table: GameTable, call: Call[Character], typed: str) -> None:
    """The bot finds its own account by posting, and a guest has none."""
    accounts = table.accounts
    claims = [claim for claim in accounts.claims if claim.account and not accounts.is_the_bots(claim.name)]
    spellings = (typed, without("de|of|for|id", typed))
    meant = [c for c in claims if any(fold(word or "") in spellings for word in (c.account, c.name, c.label))]
    if len(meant) != 1:
        raise Refusal("account.which", claims=[{"name": c.name, "id": c.account} for c in meant or claims])
    accounts.grant(meant[0])
    table.say("account.granted", name=meant[0].name, id=meant[0].account)


VERBS = (
    Verb(
        "new_account",
        "cuenta nueva|new account|nueva cuenta",
        Use.GM,
        read_account,
        grant,
        prose=r".+ atras\b.*",
        undoable=False,
        in_place=True,
    ),
)
