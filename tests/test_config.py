from datetime import time

import pytest

from pbp_assistant.config import Config
from pbp_assistant.errors import InputError
from pbp_assistant.files import MAX_BYTES
from pbp_assistant.service.setup import Setup
from pbp_assistant.store.database import Database
from tests.table import CAST

CLEAN = f"""\
digest: 21:30
campaigns:
  faro:
    system: pp
    gm: 007
    timezone: Europe/Madrid
    deadline: 48h
    forum:
      profile: phpbb
      username: no
      password_env: PBP_TEST_UNSET
      relay: no
    threads:
      - http://127.0.0.1:9/viewtopic.php?t=12&sid=abc&start=20#p7
    sheets: {CAST}
"""


def load(tmp_path, text, online=False):
    path = tmp_path / "config.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    config = Config.load(path)
    return config.settings, Setup(config, Database.in_memory(), online=online).service()


def test_values_that_yaml_would_guess_at_are_what_was_typed(tmp_path):
    settings, service = load(tmp_path, CLEAN)
    faro = settings.campaigns["faro"]
    assert (settings.digest.at, faro.gm, faro.forum.username, faro.forum.relay) == (time(21, 30), "007", "no", False)
    assert service.campaigns[0].threads[0].id == "12"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("    ", "\u00a0   ").replace("007", "“007”\u00a0"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("system: pp", "System: PP").replace("Europe/Madrid", "europe/madrid"),
        CLEAN.replace("48h", "2 días").replace("relay: no", "relay: NO"),
        CLEAN.replace("threads:\n      -", "threads:") + "    style:\n    rules:\n",
    ],
)
def test_a_config_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert load(tmp_path, saved)[0] == load(tmp_path, CLEAN)[0]


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ("timezone", "timzone", 6, "Did you mean 'timezone'"),
        ("Europe/Madrid", "Madrid", 6, "Did you mean 'Europe/Madrid'"),
        ("Europe/Madrid", "GMT+1", 6, "like Europe/Madrid"),
        ("007", "!Ana Paz", 5, "single quotes"),
        ("- http", "http://127.0.0.1:9/viewtopic.php?t=1\n      http", 13, "one address a line"),
        ("48h", "12.30h", 7, "could be an hour of the day"),
        ("48h", "48", 7, "such as 48h"),
        ("48h", "lunez 21:00", 7, "no day of the week"),
        ("21:30", "25:30", 1, "an hour such as"),
        ("system: pp", "system: dnd", 4, "write pp"),
        ("    gm: 007\n", "", 3, "gm: this key is missing"),
        ("    gm: 007", "\tgm: 007", 5, "not tabs"),
        ("    gm: 007", "    gm: 007\n    gm: 008", 6, "given twice"),
        ("phpbb", "phpb", 9, "Did you mean 'phpbb'"),
        ("password_env: PBP_TEST_UNSET", "password: hunter2", 11, "password_file"),
        ("username: no", "username: '007'", 10, "an account of its own"),
        ("viewtopic.php?t=12&sid=abc&start=20#p7", "showthread.php?tid=3", 14, "profile 'mybb'"),
        ("#p7\n", "#p7\n      - http://127.0.0.1:9/viewtopic.php?t=12\n", 15, "answered twice"),
        (f"{CAST}", "fichas.yaml", 15, "there is no file"),
        (f"{CAST}", f"{CAST}\n    rules:\n      zzz: 1", 17, "unknown key"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_its_cure(tmp_path, old, new, line, cure):
    with pytest.raises(InputError) as error:
        load(tmp_path, CLEAN.replace(old, new))
    assert f"config.yaml, line {line}: " in str(error.value)
    assert cure in str(error.value)
    assert "hunter2" not in str(error.value)


def test_a_password_is_needed_only_to_go_online(tmp_path):
    with pytest.raises(InputError, match="line 11: password_env: no environment variable"):
        load(tmp_path, CLEAN, online=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (CLEAN.replace("007", "Íñigo").encode("cp1252"), "line 5: this is not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"#" * (MAX_BYTES + 1), "limit"),
        (b"a: " + b"[" * 5000, "nested too deeply"),
        (b"a: &a [*a]", "nested too deeply"),
    ],
    ids=["empty", "cp1252", "utf-16", "huge", "deep", "loop"],
)
def test_a_file_that_is_no_config_says_why(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)
