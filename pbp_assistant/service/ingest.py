"""Taking in one post, new, edited or deleted, in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict
from hashlib import sha256

from pbp_assistant.forum.base import Post
from pbp_assistant.game import orders, turns
from pbp_assistant.game.addressing import Source
from pbp_assistant.game.grammar import MAX_TAGS
from pbp_assistant.game.orders import Fate
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.posts.brackets import Bracket, find_brackets
from pbp_assistant.posts.spans import LIVE_ZONES, Span, Zone
from pbp_assistant.service import edits, style_notes
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.desk import Desk, Section
from pbp_assistant.service.edits import KnownTag, Status
from pbp_assistant.service.references import References
from pbp_assistant.store.tables import PostRow


def fingerprint(post: Post) -> str:
    return sha256(repr([(s.text, s.bold, s.italic, s.zone.value) for s in post.spans]).encode()).hexdigest()[:16]


def take_post(desk: Desk, place: Place, post: Post, *, is_latest: bool) -> None:
    spans = References(desk.row.reference_secret).without_replies(post.spans)
    row = _seen(desk, place, post)
    parts = _parts(spans)
    # What the forum has joined onto a post since it was last read is a new reply.
    old, new = _tags(desk, parts[: row.parts]), _tags(desk, parts[row.parts :])
    is_new = len(parts) > row.parts
    notes = style_notes.notes_on(desk, spans)
    source = _source(desk, place, post, notes)
    known = [KnownTag(**tag) for tag in row.tags]
    to_run: dict[int, Bracket] = {}
    if [edits.wording(bracket) for bracket in old] != row.showing:
        to_run = _edited(desk, place, row, known, old, is_latest=is_latest)
    to_run |= {edits.number_new(known, bracket): bracket for bracket in new}
    if is_new and source.scene != BACKSTAGE and any(span.zone in LIVE_ZONES and span.text.strip() for span in spans):
        turns.attend(desk.game, source.scene, None if source.is_guest else post.author)
    fates = orders.take(desk.game, source, {_cause(place, row, number): tag for number, tag in to_run.items()})
    for number, bracket in to_run.items():
        known[number - 1].status = _status(desk, fates[_cause(place, row, number)], bracket)
    if is_new and not known and desk.campaign.manners.own_tags_in_quotes:
        _hint_at_quoted_tag(desk, source, spans)
    asked = any(edits.wording(bracket).startswith(("estilo", "style")) for bracket in new)
    style_notes.file_note(desk, place, post, notes, may_reply=is_new and not asked)
    row.parts, row.showing, row.tags = len(parts), [edits.wording(b) for b in (*old, *new)], list(map(asdict, known))


def set_aside(desk: Desk, place: Place, post: Post) -> None:
    """Mark as read a post that could not be played, so that the next one is served."""
    row, parts = _seen(desk, place, post), _parts(post.spans)
    row.parts, row.showing = len(parts), [edits.wording(bracket) for bracket in _tags(desk, parts)]


def _seen(desk: Desk, place: Place, post: Post) -> PostRow:
    row = desk.session.get(PostRow, (desk.campaign.id, place.id, post.id))
    if row is None:
        row = PostRow(campaign=desk.campaign.id, thread=place.id, id=post.id, author=post.author, url=post.url)
        row.seen_at, row.looked_at, row.parts, row.showing, row.tags = desk.now, desk.now, 0, [], []
        desk.session.add(row)
    row.fingerprint = fingerprint(post)
    return row


def take_deletion(desk: Desk, place: Place, post_id: int) -> None:
    row = desk.session.get_one(PostRow, (desk.campaign.id, place.id, post_id))
    known = [KnownTag(**tag) for tag in row.tags]
    _edited(desk, place, row, known, None, is_latest=False)
    row.fingerprint, row.showing, row.tags = None, [], list(map(asdict, known))


def _edited(
    desk: Desk, place: Place, row: PostRow, known: list[KnownTag], now: list[Bracket] | None, *, is_latest: bool
) -> dict[int, Bracket]:
    withdrawn = orders.withdraw(desk.game, place.id, row.id)
    for tag in known:
        tag.status, cause = Status(tag.status), _cause(place, row, tag.number)
        if tag.status is Status.WAITING and cause not in withdrawn:
            tag.status = Status.PLAYED if desk.game.journal.is_spent(cause) else Status.LAPSED
    played = [tag.typed for tag in known if tag.status is Status.PLAYED]
    plan = edits.plan_edit(known, now or [], is_latest=is_latest)
    if plan.alarming:
        names = desk.characters_of(row.author)
        after = [bracket.typed[:500] for bracket in now or []]
        what = Phrase("altered", account=row.author, names=names, before=played, after=after, deleted=now is None)
        desk.notice(Section.ALTERED, what, row.url)
    return plan.to_run


def _parts(spans: Sequence[Span]) -> list[list[Span]]:
    parts: list[list[Span]] = [[]]
    for span in spans:
        if span.zone is Zone.SEAM:
            parts.append([])
        else:
            parts[-1].append(span)
    return parts


def _tags(desk: Desk, parts: list[list[Span]]) -> list[Bracket]:
    """At most one past the limit, which is all that refusing them takes."""
    tags = []
    for bracket in (bracket for part in parts for bracket in find_brackets(part, desk.campaign.own_dice)):
        if desk.campaign.house.vocabulary.is_tag(bracket, desk.game.names):
            tags.append(bracket)
            if len(tags) > MAX_TAGS:
                break
    return tags


def _source(desk: Desk, place: Place, post: Post, notes: Sequence[Phrase]) -> Source:
    return Source(
        scene=BACKSTAGE if post.private else place.scene,
        account=post.author,
        is_gm=desk.campaign.is_gm(place, post),
        is_guest=desk.campaign.manners.accounts and post.author_id is None,
        thread=place.id,
        post=post.id,
        url=post.url,
        style_note=notes[0] if notes else None,
    )


def _cause(place: Place, row: PostRow, number: int) -> str:
    return f"t{place.id}.p{row.id}.{number}"


def _status(desk: Desk, fate: Fate, bracket: Bracket) -> Status:
    if fate is not Fate.DONE:
        return Status(fate)
    vocabulary = desk.campaign.house.vocabulary
    tag = vocabulary.read(bracket, desk.game.names)
    return Status.PLAYED if tag and vocabulary.verb_of(tag).undoable else Status.ANSWERED


def _hint_at_quoted_tag(desk: Desk, source: Source, spans: Sequence[Span]) -> None:
    quoted = find_brackets(spans, desk.campaign.own_dice, zones=[Zone.QUOTE])
    if bracket := next(filter(desk.campaign.house.vocabulary.is_tag, quoted), None):
        with desk.game.step(source.scene) as table:
            table.step.post, table.step.url = source.post, source.url
            table.say("tag.in_quote", account=source.account, tag=bracket.typed[: orders.ECHO_LENGTH])
