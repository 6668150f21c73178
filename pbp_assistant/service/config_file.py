"""Where the config file and a tag disagree, the later change wins: what changes in the file drops the tag's choice."""

import json
from typing import Any

from pbp_assistant.game.state import GM_THREAD
from pbp_assistant.service import game_queries
from pbp_assistant.service.settings.values import spelt
from pbp_assistant.service.transaction import CampaignTransaction
from pbp_assistant.store import facts
from pbp_assistant.store.database import is_read_only
from pbp_assistant.words import fold


def adopt(tx: CampaignTransaction) -> None:
    """Compare the file with how it stood when it was last read, be that before a restart."""
    campaign, fact, state = tx.campaign, f"config {tx.campaign.id}", tx.game.journal.document
    settings = {fold(key): spelt(value) for key, value in campaign.filed_values.flat().items()}
    now: dict[str, Any] = {"settings": settings, "threads": [watched.link for watched in campaign.filed_threads]}
    earlier = json.loads(facts.recall(tx.session, fact) or "null") or now
    changed = {key for key in settings | earlier["settings"] if settings.get(key) != earlier["settings"].get(key)}
    keys = [key for key in game_queries.chosen_settings(state) if fold(key) in changed]
    by_tag = game_queries.added_scenes(state).keys() | game_queries.closed_scenes(state).keys()
    listed = by_tag & {watched.id for watched in campaign.filed_threads if watched.link not in earlier["threads"]}
    if keys or listed:
        with tx.game.step(GM_THREAD) as table:
            for key in keys:
                del table.state.settings[key]
            for thread in listed:
                table.state.added_scenes.pop(thread, None)
                table.state.closed_scenes.pop(thread, None)
            if keys:
                table.add_to_digest("settings.from_file", settings=tx.host.describe(table.state.settings, keys))
        tx.follow_state()
    if not is_read_only(tx.session):
        facts.remember(tx.session, fact, json.dumps(now))
        campaign.changed_in_file = dict.fromkeys(changed, campaign.file_saved_at or tx.now)
