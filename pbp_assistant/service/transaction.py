"""One database transaction on one campaign."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Step
from pbp_assistant.service.campaign import Campaign
from pbp_assistant.store import campaigns, seen_posts
from pbp_assistant.store.database import CampaignSession, Session


class CampaignTransaction(CampaignSession):
    """A campaign's settings and its game, at one time. The queries in `store/` take it as their first argument."""

    def __init__(
        self,
        session: Session,
        campaign: Campaign,
        now: datetime,
        announce: Callable[["CampaignTransaction", Step], str],
    ) -> None:
        super().__init__(session, campaign.id, now)
        self.campaign = campaign
        self.renderer = campaign.renderer
        journal = campaigns.journal(self, partial(announce, self))
        scenes = [watched.id for watched in campaign.scenes]
        self.game = Game(campaign.game_config, journal, campaign.dice, now, scenes, partial(seen_posts.authors, self))
