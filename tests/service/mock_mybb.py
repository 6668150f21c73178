"""A rehearsed table whose thread is on a mocked MyBB, with its drafts, merges and moderation queue."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import httpx
import respx

from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.rehearsal.stage import BOT
from pbp_assistant.store import threads
from tests.forum.mock_board import ROOT, html
from tests.rehearsing import Played
from tests.table import table

PAGE = 4
LINE = '<hr class="mycode_hr">'
_LIST_PAGER = (
    '<div class="pagination pagination_breadcrumb"><span class="pagination_current">1</span>'
    '<a href="forumdisplay.php?fid=1&page=2">2</a><a class="pagination_next" href="forumdisplay.php?fid=1&page=2">'
    "Siguiente</a></div>"
)
ACCOUNTS = ["DJ", "Marta", "Íñigo", BOT]


@dataclass(eq=False)
class Entry:
    id: int
    author: str
    text: str
    date: datetime
    is_shown: bool = True


class MyBB:
    def __init__(self):
        self.rehearsal = table().rehearsal
        self.entries, self.last_id, self.requests = [], 0, 0
        self.before_reply = lambda: None
        self.failing_posts = set()
        self.repeats_opening_post = False
        self.bot_is_moderator = False

    def start(self):
        """The bot reads the thread for the first time."""
        with self.rehearsal.service.transaction(self.rehearsal.campaign) as tx:
            threads.forget(tx, "1")
        self.poll()

    def draft(self, author, text):
        self.last_id += 1
        return Entry(self.last_id, author, text, self.rehearsal.now)

    def publish(self, entry):
        entry.date = self.rehearsal.now
        self.entries.append(entry)
        return entry

    def post(self, author, text):
        if self.shown and self.shown[-1].author == author:
            self.shown[-1].text += LINE + text
            return self.shown[-1]
        return self.publish(self.draft(author, text))

    def hold(self, author, text):
        return self.publish(replace(self.draft(author, text), is_shown=False))

    def chat(self, posts):
        for _ in range(posts):
            self.publish(self.draft("Íñigo", "Llueve."))

    def fill_page(self):
        self.chat(-len(self.shown) % PAGE)

    def poll(self, minutes=1):
        self.rehearsal.now += timedelta(minutes=minutes)
        self.rehearsal.service.tick(every_thread=True)
        return Played(self.rehearsal)

    def cost_of_a_poll(self):
        before = self.requests
        self.poll()
        return self.requests - before

    @property
    def shown(self):
        return [entry for entry in self.entries if entry.is_shown]

    def reply(self, text):
        self.before_reply()
        self.post(BOT, text)

    def serve(self, request):
        self.requests += 1
        shown, asked = self.entries if self.bot_is_moderator else self.shown, request.url.params
        last = (len(shown) - 1) // PAGE + 1
        if int(asked.get("pid", 0)) in self.failing_posts:
            return httpx.Response(500)
        if "pid" in asked:
            number = next((at // PAGE + 1 for at, entry in enumerate(shown) if entry.id == int(asked["pid"])), 1)
        else:
            number = last if asked.get("page") == "last" else int(asked.get("page", 1))
        onwards = f'<a class="pagination_next" href="showthread.php?tid=1&page={number + 1}">›</a>' * (number < last)
        repeated = shown[:1] if self.repeats_opening_post and number > 1 else []
        posts = "".join(map(_post, [*repeated, *shown[(number - 1) * PAGE : number * PAGE]]))
        return httpx.Response(200, content=html(_LIST_PAGER + posts + onwards))


def _post(entry):
    name = f'<a href="member.php?uid={ACCOUNTS.index(entry.author) + 1}">{entry.author}</a>'
    return (
        f'<div class="post {"" if entry.is_shown else "unapproved_post"}" id="post_{entry.id}">'
        f'<div class="author_information"><b class="largetext">{name}</b></div>'
        f'<span class="post_date">{entry.date.isoformat()}</span><div class="post_body">{entry.text}</div></div>'
    )


@contextmanager
def mock_mybb():
    board, url = MyBB(), f"{ROOT}showthread.php?tid=1"
    with respx.mock() as web, Site(load_profile("mybb"), url, None, None, pause=0) as site:
        web.get(url__startswith=ROOT).mock(side_effect=board.serve)
        watched = board.rehearsal.campaign.threads[0]
        thread = site.thread(url)
        thread.capabilities, thread.reply, thread.check_can_reply = watched.thread.capabilities, board.reply, bool
        watched.thread, watched.idle = thread, None
        yield board
