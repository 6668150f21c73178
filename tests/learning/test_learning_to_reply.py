import json
from urllib.parse import quote

import pytest

from pbp_assistant.cli.learn_reply import learn_reply
from pbp_assistant.config import Config
from pbp_assistant.errors import PbpError
from pbp_assistant.forum.base import Blocked
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.learning.reply import har, trial
from tests.learning.late_editor import PASSWORD, LateEditor
from tests.learning.recorder import as_chrome_after_leaving_the_page, as_firefox, record

CONFIG = """campaigns:
  faro:
    system: pp
    gm: Director
    forum:
      profile: umbria  # el foro
      username: Dados
      password_env: CLAVE_DEL_BOT
      relay: yes
    threads: [{root}/partida/faro/muelle, {root}/partida/faro/cripta]
"""


@pytest.fixture
def forum(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAVE_DEL_BOT", PASSWORD)
    monkeypatch.setattr(trial, "LOOK_SECONDS", 0)
    with LateEditor() as forum:
        (tmp_path / "config.yaml").write_text(CONFIG.format(root=forum.root), encoding="utf-8")
        yield forum


@pytest.fixture
def learn(tmp_path, monkeypatch):
    def learnt(recording, answer="sí", encoding="utf-8"):
        monkeypatch.setattr("builtins.input", lambda _: answer)
        text = recording if isinstance(recording, str) else json.dumps(recording)
        (tmp_path / "x.har").write_text(text, encoding=encoding)
        options = {"language": "es", "campaign": None, "marker": "pbpprueba", "yes": False}
        learn_reply(tmp_path / "x.har", config=tmp_path / "config.yaml", **options)

    return learnt


def site_of(forum, folder, username="Dados"):
    settings = Config.load(folder / "config.yaml").campaign("faro").forum
    profile = load_profile(settings.profile, folder)
    return Site(profile, f"{forum.root}/partida/faro/muelle", username, PASSWORD, relay=settings.relay)


def reply(site, forum, scene, text="Hola"):
    site.thread(f"{forum.root}/partida/faro/{scene}").reply(text)
    return {key: forum.posts[-1][key] for key in ("scene", "by", "text", "to")}


@pytest.mark.parametrize(
    ("hides", "saved"),
    [
        *((hides, as_firefox) for hides in ("json", "meta", "script", "cookie")),
        *((hides, as_chrome_after_leaving_the_page) for hides in ("fragment", "script", "cookie")),
    ],
)
def test_the_bot_posts_as_recorded_wherever_the_token_is_and_keeps_no_secret(forum, learn, tmp_path, hides, saved):
    forum.hides = hides
    recording = record(forum)
    session = recording["log"]["entries"][-1]["request"]["cookies"][0]["value"]
    for entry in recording["log"]["entries"]:
        saved(entry)
    learn(recording, encoding="utf-8-sig")

    text = '<b>$5</b> ${sello} "ñ" →'
    with site_of(forum, tmp_path) as site:
        assert reply(site, forum, "muelle", text) == {"scene": "7", "by": "Dados", "text": text, "to": ["11", "12"]}
    kept = (tmp_path / "faro-forum.yaml").read_text(encoding="utf-8")
    assert [secret for secret in (session, "==", PASSWORD, quote(PASSWORD)) if secret in kept] == []


def test_the_gm_sees_the_sender_and_recipients_and_a_no_changes_nothing(forum, learn, tmp_path, capsys):
    recording = record(forum, color="#f00")
    with pytest.raises(PbpError, match="No se ha publicado ni cambiado nada"):
        learn(recording, answer="")

    fixed = capsys.readouterr().out.partition("Campos fijos")[2].splitlines()[1:-1]
    assert fixed == [
        "  escena = «7»",
        "  EMISOR = «31» (Dados)",
        "  PARA[] = «11» (Libélula)",
        "  PARA[] = «12» (Adoquín)",
        "  color = «#f00»",
    ]
    assert (len(forum.posts), sorted(path.name for path in tmp_path.iterdir())) == (4, ["config.yaml", "x.har"])


def test_a_recording_serves_its_own_thread_and_account_and_a_newer_one_replaces_it(forum, learn, tmp_path):
    learn(record(forum))
    with site_of(forum, tmp_path) as site, site_of(forum, tmp_path, "Otro") as stranger:
        assert site.thread(f"{forum.root}/partida/faro/cripta").capabilities.relay
        assert stranger.thread(f"{forum.root}/partida/faro/muelle").capabilities.relay

    learn(record(forum, "cripta", ["12"]))
    learn(record(forum, "muelle", ["11"]))
    with site_of(forum, tmp_path) as site:
        assert [reply(site, forum, scene)["to"] for scene in ("muelle", "cripta")] == [["11"], ["12"]]
        assert len(site.profile.reply.recorded) == 2
    assert "profile: faro-forum.yaml  # el foro" in (tmp_path / "config.yaml").read_text(encoding="utf-8")


def test_an_expired_login_is_renewed_and_a_changed_editor_is_reported(forum, learn, tmp_path):
    learn(record(forum))
    with site_of(forum, tmp_path) as site:
        reply(site, forum, "muelle")
        forum.tokens.clear()
        assert reply(site, forum, "muelle", "Otra")["text"] == "Otra"
        forum.hides = "meta"
        with pytest.raises(Blocked, match="no longer gives 'sello'"):
            reply(site, forum, "muelle")


@pytest.mark.parametrize(
    ("store", "cause"),
    [
        (lambda text: None, "no aparece"),
        (lambda text: text.replace("<", "&lt;"), "no ha entendido el formato"),
        (lambda text: text.replace("→", "?"), "ha alterado"),
        (lambda text: text * 2, "repetido"),
    ],
)
def test_a_trial_that_does_not_read_back_turns_nothing_on(forum, learn, tmp_path, store, cause):
    recording = record(forum)
    forum.store = store
    with pytest.raises(PbpError, match=cause):
        learn(recording)

    assert not (tmp_path / "faro-forum.yaml").exists()
    assert (tmp_path / "config.yaml").read_text(encoding="utf-8") == CONFIG.format(root=forum.root)


def test_the_recording_of_an_edit_turns_nothing_on(forum, learn, tmp_path):
    record(forum, recipients=["11"])
    with pytest.raises(PbpError, match="la edición de un mensaje"):
        learn(record(forum, editar="103"))

    assert not (tmp_path / "faro-forum.yaml").exists()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"text": "otra cosa"}, "--marker"),
        ({"firma": "9f2c4e7a1b3d5f60aa17"}, "de dónde sale el código de «firma»"),
        ({"pase": PASSWORD}, "con una contraseña"),
    ],
)
def test_a_post_that_cannot_be_copied_is_refused(forum, learn, more, cause):
    with pytest.raises(PbpError, match=cause):
        learn(record(forum, **more))
    assert len(forum.posts) == 4


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda entries: entries.clear(), "Conservar registro"),
        (lambda entries: entries[-1]["request"].pop("postData"), "no lo que llevaba"),
        (lambda entries: entries[-1]["response"].update(status=403), "HTTP 403"),
        (lambda entries: entries[-1]["request"].update(url="https://otro.example/"), "no envía nada a otros sitios"),
        (lambda entries: entries.append(7), "no es una grabación HAR"),
    ],
)
def test_a_faulty_recording_is_refused_with_its_cause(forum, learn, spoil, cause):
    recording = record(forum)
    spoil(recording["log"]["entries"])
    with pytest.raises(PbpError, match=cause):
        learn(recording)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no es una"), ("<html>", "no es una"), ('{"log": {"entries": [{', "incompleto"), (" " * 1001, "límite")],
)
def test_a_file_that_is_no_recording_is_refused_with_its_cause(forum, learn, monkeypatch, text, cause):
    monkeypatch.setattr(har, "MAX_MEGABYTES", 0.001)
    with pytest.raises(PbpError, match=cause):
        learn(text)
