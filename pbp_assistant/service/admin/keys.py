"""Giving a campaign new dice, in the open."""

from sqlalchemy import select

from pbp_assistant.config import Config
from pbp_assistant.dice.proofs import SeededDice
from pbp_assistant.errors import InputError, PbpError
from pbp_assistant.game.journal import Role
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.service.setup import read_seed, write_seed
from pbp_assistant.store.database import Database
from pbp_assistant.store.tables import CampaignRow, FragmentRow, ThreadRow


def change_key(config: Config, database: Database, key: str) -> str:
    """It builds no campaign, since a lost seed is one reason to be here. Gives the new public key."""
    settings = config.settings.campaigns.get(key)
    with database.transaction() as session:
        campaign = session.get(CampaignRow, key)
        if not settings or not campaign:
            raise InputError(f"No campaign '{key}' has been played. Give its id, as it stands in the config.")
        path, fresh = config.seed_path(key), config.seed_path(key).with_suffix(".new")
        fresh.unlink(missing_ok=True)
        write_seed(fresh)
        old_key, campaign.public_key = campaign.public_key, SeededDice(read_seed(fresh)).public_key
        announcement = Renderer(settings.language, settings.timezone).text(Phrase("key.changed"))
        loose = session.scalars(select(FragmentRow).filter_by(message=None, campaign=key))
        if path.exists() and any(fragment.receipts for fragment in loose):
            fresh.unlink()
            raise PbpError("Some rolls made with the present key are not posted yet. First run: pbp run --once")
        for thread in session.scalars(select(ThreadRow).filter_by(campaign=key)).all():
            if thread.published_key and thread.id in campaign.state.get("scenes", {}):
                fragment = FragmentRow(campaign=key, scene=thread.id, role=Role.OTHER, body=announcement, receipts=[])
                fragment.moves_standings = False
                session.add(fragment)
        if path.exists():
            path.replace(path.with_suffix(f".seed-{old_key[:8]}"))
        fresh.replace(path)
        return campaign.public_key
