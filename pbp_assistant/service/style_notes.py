"""Style notes on a post: for the digest, and by a setting at the foot of a reply."""

from collections.abc import Sequence

from sqlalchemy import delete

from pbp_assistant.forum.base import Post
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.style import note_phrase
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.desk import ASIDE, Desk, Section
from pbp_assistant.store.tables import NoticeRow
from pbp_assistant.style.check import check_style


def notes_on(desk: Desk, spans: Sequence[Span]) -> list[Phrase]:
    settings = desk.campaign.style
    return [note_phrase(note, settings) for note in check_style(spans, settings, desk.renderer.language)]


def file_note(desk: Desk, place: Place, post: Post, notes: Sequence[Phrase], *, may_reply: bool) -> None:
    """At most one for a post. An edit replaces it, or withdraws it."""
    campaign, settings = desk.campaign, desk.campaign.style
    earlier = delete(NoticeRow).filter_by(sent=False, campaign=campaign.id, section=Section.STYLE, url=post.url)
    desk.session.execute(earlier)
    opted_out = (*settings.opt_out, *desk.game.journal.document.get("no_style_notes", ()))
    exempt = post.author in opted_out or (post.author == campaign.house.gm and not settings.check_gm)
    if not notes or exempt or place.backstage or not place.judges_style:
        return
    note = Phrase("style.for", account=post.author, names=desk.characters_of(post.author), note=notes[0])
    desk.notice(Section.STYLE, note, post.url)
    if settings.in_replies and may_reply and not post.private:
        desk.add_fragment(place.scene, desk.renderer.text(Phrase("style.aside", note=note)), ASIDE)
