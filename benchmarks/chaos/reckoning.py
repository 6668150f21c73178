"""After the faults: what was lost, what was said twice, and what does not add up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from benchmarks.chaos.mailbox import Mailbox
from benchmarks.chaos.players import Players
from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.findings import Note
from pbp_assistant.audit.view import View
from pbp_assistant.forum.base import Post
from pbp_assistant.game.events import Document, fold
from pbp_assistant.posts.spans import text_of
from pbp_assistant.store import campaigns
from pbp_assistant.store.database import CampaignSession
from pbp_assistant.store.states import events_after
from pbp_assistant.store.tables import CauseRow, MailRow, RollRow

BOT = "Dados"
_EXPECTED_NOTES = (Note.HIDDEN, Note.NO_ROLL)


def state_of(session: Session, campaign: str) -> Document:
    return campaigns.journal(CampaignSession(session, campaign, datetime.now(UTC)), lambda *_: "").document


@dataclass
class Reckoning:
    """Each list holds a line for each thing that went wrong."""

    lost: list[str] = field(default_factory=list)
    duplicated: list[str] = field(default_factory=list)
    diverged: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def add_table(self, session: Session, players: Players, posts: Sequence[Post], mailbox: Mailbox) -> None:
        replies = [text_of(post.spans) for post in posts if post.author == BOT]
        self.counts.update({"tags": len(players.tags) + players.fights, "fights": players.fights})
        self.counts["posts by the bot"] += len(replies)
        self._count_answers(session, players, "\n".join(replies), "\n".join(mailbox.letters.values()))
        self._check_rolls(session, players, posts)
        if state_of(session, players.system) != fold(events_after(session, players.system, 0)):
            self.diverged.append(f"the state of {players.system} is not the fold of its journal")

    def add_mail(self, session: Session, mailbox: Mailbox) -> None:
        written = session.scalar(select(func.count()).select_from(MailRow)) or 0
        self._expect(written, len(mailbox.letters), "a mail")
        self.counts["mails"] = len(mailbox.letters)
        # SMTP has no read-back, so a kill between sending and committing sends a letter again.
        self.counts["mails sent again with the same Message-ID"] = mailbox.arrivals.total() - len(mailbox.letters)

    def _count_answers(self, session: Session, players: Players, thread: str, mail: str) -> None:
        journal = repr(list(events_after(session, players.system, 0)))
        fight_is_over = "fight" not in state_of(session, players.system)["scenes"][players.thread]
        # A refusal quotes the tag, and on another line may repeat its mark in the tag that it suggests.
        answers = [line for line in thread.splitlines() if "¿Querías decir esto?" not in line]
        for tag in players.tags:
            was_left_waiting = repr(tag.cause) in journal and not session.get(CauseRow, (players.system, tag.cause))
            if was_left_waiting and fight_is_over and tag.mark not in thread:
                self.counts["orders whose turn never came, as a fighter fell"] += 1
            elif tag.hidden:
                self._expect(1, thread.count(f"{tag.cause}.h1 "), f"the public answer to {tag.cause}")
                self._expect(1, mail.count(tag.mark), f"the GM's mail about {tag.cause}")
            else:
                self._expect(1, sum(tag.mark in line for line in answers), f"the answer to {tag.cause}")
        self._expect(players.fights, thread.count("¡Combate!"), f"the start of a fight in {players.system}")
        for reference, times in Counter(re.findall(r"ref:\w+", thread)).items():
            self._expect(1, times, f"the reply {reference}")

    def _check_rolls(self, session: Session, players: Players, posts: Sequence[Post]) -> None:
        result = audit(View([posts], whole=True, thread=players.thread), [BOT])
        doubts = [note for note in result.notes if note.kind not in _EXPECTED_NOTES]
        self.diverged += map(repr, [*result.failures, *doubts])
        self.counts["rolls verified"] += len(result.rolls)
        for row in session.scalars(select(RollRow).filter_by(campaign=players.system, hidden=False)):
            if row.number not in result.rolls:
                self.lost.append(f"the roll of {row.cause}")
            elif list(result.rolls[row.number].faces) != row.faces:
                self.diverged.append(f"the roll of {row.cause} has other faces in the journal")

    def _expect(self, wanted: int, found: int, what: str) -> None:
        self.lost += [what] * (wanted - found)
        self.duplicated += [what] * (found - wanted)
