"""`pbp verify` on threads that the real bot plays on the real sandbox forum."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from pbp_assistant.cli import app
from pbp_assistant.cli.common import open_setup
from pbp_assistant.config import Config
from pbp_assistant.errors import InputError
from pbp_assistant.service.admin.unsent import unsent_replies
from tests.audit import stranger

TRAITS = {"Agilidad": 3, "Fuerza": 5, "Dureza": 3, "Voluntad": 3, "Percepción": 3, "Intelecto": 2}
SHEETS = [
    {"name": "Ágata", "player": "Marta", "kind": "hero", "traits": TRAITS, "health": 40},
    {"name": "Kraken", "kind": "villain", "hidden": True, "traits": TRAITS | {"Agilidad": 1}, "health": 40},
]


class Table:
    def __init__(self, board, folder, relay=False, templates=None):
        self.board, self.folder, self.config = board, folder, folder / "config.yaml"
        self.url = board.new_thread("DJ", "El faro", "Empieza.")
        forum = {"profile": "short.yaml", "username": "Dados", "password_file": "password", "relay": relay}
        campaign = {"system": "pp", "gm": "DJ", "forum": forum, "threads": self.url, "sheets": "sheets.yaml"}
        files = {
            "config.yaml": json.dumps({"campaigns": {"faro": campaign | {"templates": "."}}}),
            "short.yaml": "{extend: machina, max_bytes: 1000}",
            "sheets.yaml": json.dumps(SHEETS),
            "password": board.users["Dados"],
        }
        for name, text in (files | (templates or {})).items():
            (folder / name).write_text(text, encoding="utf-8")
        self.start()

    def start(self):
        self.service = open_setup(Config.load(self.config), online=True, writes=True).service()
        assert self.service.tick(every_thread=True)

    def play(self, *posts):
        for post in posts:
            author, _, text = post.partition(": ")
            self.board.post(author, self.url, text)
            assert self.service.tick(every_thread=True)

    def posts(self):
        """As typed, by id."""
        thread = self.url.rstrip("/").rpartition("-")[2]
        with closing(sqlite3.connect(self.board.folder / "board.sqlite3")) as forum:
            return dict(forum.execute("SELECT id, content FROM forum_conversation_post WHERE topic_id = ?", [thread]))

    def pbp(self, *arguments):
        return CliRunner().invoke(app, [*map(str, arguments), "--config", str(self.config)], catch_exceptions=False)

    def verify(self, *arguments):
        run = self.pbp("verify", *(arguments or [self.url]), "--json")
        report = json.loads(run.stdout)
        assert run.exit_code == bool(report["failures"])
        return report

    def save(self, page):
        with httpx.Client(base_url=self.board.url, trust_env=False, verify=False) as browser:
            browser.get("accounts/login/")
            login = {"username": "Pablo", "password": self.board.users["Pablo"]}
            browser.post("accounts/login/", data=login | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
            path = self.folder / f"{page}.html"
            path.write_bytes(browser.get(self.url, params={"page": page}).content)
        return path

    def bots_text(self):
        pages = (BeautifulSoup(self.save(page).read_bytes(), "html.parser") for page in (1, 2))
        posts = (post for page in pages for post in page.select("div.post[id]"))
        own = (post for post in posts if post.select_one(".username").text.strip() == "Dados")
        return "\n".join(post.select_one(".post-content").text for post in own)


def kinds(findings):
    return [finding["kind"] for finding in findings]


@pytest.fixture(scope="module")
def table(board, tmp_path_factory):
    """Two pages and ten rolls, with a hidden NPC whose rolls are revealed, and replies in parts."""
    played = Table(board, tmp_path_factory.mktemp("table"))
    played.play(
        "Marta: Saltó. [tirada 40d6] [tirada 1d100] [tirada 2d8] [tirada Agilidad dif 2]",
        "Pablo: [tirada 3d20]",
        "DJ: [combate Ágata contra Kraken] [como Kraken: ataque Fuerza a Ágata]",
        "Marta: [ataque Fuerza a Kraken]",
        "DJ: [revelar Kraken]",
        "Pablo: [tirada 900d6]",
        "Lucía: Mira.",
        "Marta: [tirada 1d12, oculta]",
    )
    return played


@pytest.fixture
def tamper(table):
    """The moderator edits the first post that matches. It is put back afterwards."""
    originals = {}

    def edit(pattern, replacement):
        post, text = next((post, text) for post, text in table.posts().items() if re.search(pattern, text))
        originals.setdefault(post, text)
        table.board.edit("DJ", table.url, post, re.sub(pattern, replacement, text, count=1))
        return post

    yield edit
    for post, text in originals.items():
        table.board.edit("DJ", table.url, post, text)


def test_an_honest_thread_passes(table):
    report = table.verify()

    assert any("Parte 2 de" in text for text in table.posts().values())
    assert (report["verified"], report["bots"], report["failures"]) == (9, ["Dados"], [])
    assert kinds(report["notes"]) == ["hidden", "no_roll"]
    assert "[tirada 900d6]" in report["notes"][1]["text"]


def test_a_verifier_that_follows_the_docs_agrees(table):
    rolls = stranger.verify(table.bots_text())
    [pablos] = [luck["counts"] for luck in table.verify()["fairness"] if luck["player"] == "Pablo"]

    assert sorted(rolls) == list(range(1, 10))
    assert [rolls[5].count(face) for face in range(1, 21)] == pablos


@pytest.mark.parametrize(
    ("language", "words"),
    [("es", ["Marta · 48 dados de 6", "muy pocos dados", "✓"]), ("en", ["Marta · 48 dice of 6", "Too few dice", "✓"])],
)
def test_the_report_in_words(table, language, words):
    said = table.pbp("verify", table.url, "--language", language).stdout

    assert [each for each in words if each not in said] == []
    assert re.search(r"^\d █{30} \d+$", said, re.MULTILINE)


@pytest.mark.parametrize(
    ("pattern", "replacement", "kind", "objection"),
    [
        (r"3d20: (\d+)", lambda found: f"3d20: {int(found[1]) % 20 + 1}", "changed_face", "faces"),
        (r"\.1( #5=)", r".2\1", "bad_proof", "proof"),
        (r"    \S+ #5=.*", r"\g<0>\n\g<0>", "reused", "cause twice"),
        (r"(?s)\\#5 3d20.*", "Nada.", "gap", "gap"),
    ],
)
def test_an_edited_reply_fails_with_both_verifiers(table, tamper, pattern, replacement, kind, objection):
    tamper(pattern, replacement)

    assert kinds(table.verify()["failures"]) == [kind]
    with pytest.raises(AssertionError, match=objection):
        stranger.verify(table.bots_text())


def test_a_receipt_from_a_player_fails_unless_it_is_quoted(table, tamper):
    [receipt] = re.findall(r"\S+ #5=.*", "\n".join(table.posts().values()))
    post = tamper(r"^Mira\.", f"Mira:\n\n> `{receipt}`")
    assert table.verify()["failures"] == []

    tamper("> `", "`")
    assert [(failure["kind"], failure["post"]) for failure in table.verify()["failures"]] == [("stranger", post)]


def test_saved_pages_need_no_profile_and_may_be_only_some(table):
    first, second = table.save(1), table.save(2)
    whole = table.verify()

    assert table.verify(second, first) == whole
    assert table.verify(first)["failures"] == []
    assert table.verify(second, "--key", whole["keys"][0])["failures"] == []


def test_the_configs_profile_reads_its_thread_and_its_saved_pages(table, tmp_path):
    profile = table.folder / "short.yaml"
    page, as_written = table.save(1), profile.read_text()
    profile.write_text("{extend: machina, post: {ignore: code}}")
    try:
        for source in (table.url, page):
            assert table.verify(source)["verified"] == 0
            assert table.verify(source, "--forum", "machina")["verified"] > 0
            assert "pbp-dice-v1" not in table.pbp("read", source).stdout
    finally:
        profile.write_text(as_written)


def test_a_new_key_fails_until_it_is_accepted_and_every_roll_is_still_checked(board, tmp_path):
    table = Table(board, tmp_path)
    table.play("Marta: [tirada 2d6] [tirada 3d6, oculta]")
    table.pbp("new-key", "faro")
    table.start()
    table.play("Marta: [tirada 2d6]", "DJ: [revelar 2]")
    report = table.verify()
    old, new = report["keys"]

    assert (kinds(report["failures"]), report["verified"], report["notes"]) == (["changed_key"], 3, [])
    assert table.verify(table.url, "--key", old, "--key", new)["failures"] == []


def test_relayed_replies_in_the_gms_own_templates(board, tmp_path):
    templates = {
        "post.j2": "{{ small_print }}\n<i>Habla el oráculo:</i> {{ body }}",
        "result.j2": "{% for line in lines %}{{ line.text }} <b>⟦{{ line.roll }}⟧</b> {% endfor %}",
    }
    table = Table(board, tmp_path, relay=True, templates=templates)
    [campaign] = table.service.campaigns
    for post in ("Marta: [tirada 2d6+1d8] [tirada 900d6]", "Lucía: Mira."):
        table.play(post)
        with table.service.transaction(campaign) as tx:
            texts = [reply.to_paste for reply in unsent_replies(tx)]
        table.play("DJ: " + "\n\n".join([*texts, "[tirada 1d4]"]))
    report = table.verify()

    assert any("oráculo" in text and "⟦" in text for text in table.posts().values())
    assert (report["verified"], report["bots"], report["failures"]) == (3, ["DJ"], [])
    assert [note["text"] for note in report["notes"]] == ["Marta, [tirada 900d6]", "DJ, [tirada 1d4]"]


def test_mistakes_in_the_arguments_say_their_cure(table):
    other = table.board.new_thread("DJ", "Otro", "Empieza.")
    for arguments, cure in [
        ([table.url, other], "one thread at a time"),
        ([table.url, "--key", "abc"], "154 letters"),
        ([table.url, "--language", "fr"], "es or en"),
        ([table.config], "--forum"),
        ([table.folder / "none.html"], "cannot be read"),
    ]:
        with pytest.raises(InputError, match=cure):
            table.pbp("verify", *arguments)


@pytest.mark.parametrize("forum", ["phpbb", "mybb", "smf", "umbria"])
def test_a_saved_page_is_read_as_its_own_profile_would(forum):
    page = str(Path(__file__).parents[2] / "fixtures" / "forums" / f"{forum}.html")
    guessed, told = (CliRunner().invoke(app, ["verify", page, *more]).stdout for more in ([], ["--forum", forum]))

    assert guessed == told
    assert "[tirada" in guessed
