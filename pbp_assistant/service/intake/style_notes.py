"""Style notes on a post: for the digest, and by a setting at the foot of a reply."""

from collections.abc import Sequence

from sqlalchemy import delete

from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.style import note_phrase
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.transaction import ASIDE, CampaignTransaction, Section
from pbp_assistant.store.tables import NoticeRow
from pbp_assistant.style.check import check_style


def notes_on(tx: CampaignTransaction, spans: Sequence[Span]) -> list[Phrase]:
    settings = tx.campaign.style
    return [note_phrase(note, settings) for note in check_style(spans, settings, tx.renderer.language)]


def file_note(
    tx: CampaignTransaction, watched: WatchedThread, post: Post, notes: Sequence[Phrase], *, may_reply: bool
) -> None:
    """At most one for a post. An edit replaces it, or withdraws it."""
    campaign, settings = tx.campaign, tx.campaign.style
    earlier = delete(NoticeRow).filter_by(sent=False, campaign=campaign.id, section=Section.STYLE, url=post.url)
    tx.session.execute(earlier)
    opted_out = (*settings.opt_out, *tx.game.journal.document.get("no_style_notes", ()))
    exempt = post.author in opted_out or (post.author == campaign.house.gm and not settings.check_gm)
    if not notes or exempt or watched.is_gm_thread or not watched.judges_style:
        return
    note = Phrase("style.for", account=post.author, names=tx.characters_of(post.author), note=notes[0])
    tx.notice(Section.STYLE, note, post.url)
    if settings.in_replies and may_reply and not post.private:
        tx.add_fragment(watched.scene, tx.renderer.text(Phrase("style.aside", note=note)), ASIDE)
