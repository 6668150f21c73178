"""A thread as a member's browser gets it. The bot's own reader will not do: it drops the gaps between paragraphs."""

from dataclasses import dataclass
from itertools import count

from bs4 import BeautifulSoup, Tag

from pbp_assistant.demo.board import Board
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.posts.html import read_html
from pbp_assistant.posts.spans import Span


@dataclass(frozen=True)
class ShownPost:
    id: int
    author: str
    paragraphs: list[tuple[Span, ...]]


def read_thread(board: Board, member: str, url: str) -> list[ShownPost]:
    profile = load_profile("machina")
    assert profile.page.next
    posts = []
    for number in count(1):
        page = BeautifulSoup(board.visit(member, f"{url}?page={number}"), "html.parser")
        for post in page.select(profile.post.each):
            author, body = post.select(profile.post.author[0])[0], post.select(profile.post.body)[0]
            paragraphs = [read_html(child) for child in body.children if isinstance(child, Tag)]
            posts.append(ShownPost(int(str(post["id"])), author.get_text(strip=True), paragraphs))
        if not page.select(profile.page.next):
            break
    return posts
