"""A GM's tags from the shell. The daemon posts what they cause, and plays on, at its next beat."""

from pbp_assistant.errors import InputError
from pbp_assistant.game import orders
from pbp_assistant.game.addressing import Source
from pbp_assistant.game.orders import Fate
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.posts.brackets import Bracket, find_brackets
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.markup import to_text
from pbp_assistant.service.transaction import CampaignTransaction


def give(tx: CampaignTransaction, typed: str, thread: str | None) -> tuple[list[str], list[str]]:
    """What is said to the GM alone, and what will be posted. A refusal is raised, so that nothing at all is kept."""
    game = tx.game
    found = find_brackets([Span(typed if "[" in typed else f"[{typed}]")])
    tags = [bracket for bracket in found if game.house.vocabulary.is_tag(bracket, game.names)]
    if not tags:
        raise InputError(f"There is no tag in {typed!r}. For the list, run: pbp gm '[ayuda]'")
    if thread:
        tags = [Bracket(tag.typed, f"{tag.inside}, hilo {thread}", tag.closed) for tag in tags]
    scenes = [BACKSTAGE, *game.threads]
    earlier = {fragment.id for scene in scenes for fragment in tx.loose_fragments(scene)}
    with game.step(BACKSTAGE) as table:
        first = table.state.last_shell_order + 1
        table.state.last_shell_order += len(tags)
    source = Source(BACKSTAGE, game.house.gm, is_gm=True)
    fates = orders.take(game, source, {f"s{number}": tag for number, tag in enumerate(tags, first)})
    said = [fragment for scene in scenes for fragment in tx.loose_fragments(scene) if fragment.id not in earlier]
    private = [fragment for fragment in said if fragment.scene == BACKSTAGE]
    if Fate.REFUSED in fates.values():
        raise InputError("\n".join(to_text(fragment.body) for fragment in private))
    for fragment in private:
        if not fragment.receipts:  # a roll's number must not go missing from the private thread
            tx.session.delete(fragment)
    for watched in tx.campaign.threads:
        if not (row := tx.thread(watched)).failures:
            row.next_poll = tx.now
    return [fragment.body for fragment in private], [f.body for f in said if f.scene != BACKSTAGE]
