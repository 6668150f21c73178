"""Puts a recording into a profile, and the profile into the config, leaving the rest of both as it was."""

import io
import re
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from pbp_assistant.config import Config
from pbp_assistant.errors import InputError
from pbp_assistant.files import read_text
from pbp_assistant.forum.profile import BUILT_IN, Profile, load_profile
from pbp_assistant.forum.recording import Recording
from pbp_assistant.learning.reply.finding import host_of
from pbp_assistant.schema import plain_key
from pbp_assistant.words import fold


class ProfileFile:
    """The file that a campaign's recordings go in. For a built-in profile it is a new one, which extends it."""

    def __init__(self, config: Config, campaign: str) -> None:
        name, folder = config.campaign(campaign).forum.profile, config.document.path.parent
        self.is_new = fold(name) in BUILT_IN
        if self.is_new:
            paths = (folder / f"{campaign}-forum{number if number > 1 else ''}.yaml" for number in count(1))
            self.path, self.text = next(path for path in paths if not path.exists()), f"extend: {fold(name)}\n"
        else:
            self.path = folder / Path(name).expanduser()
            self.text = read_text(self.path).replace("\u00a0", " ")

    def add(self, recording: Recording, profile: Profile) -> Profile:
        """Take the place of any older recording of the thread. Gives the profile as the bot will read it."""
        yaml = YAML()
        yaml.preserve_quotes, yaml.width = True, 4096
        yaml.indent(mapping=2, sequence=4, offset=2)
        data = yaml.load(self.text)
        section = _as_typed(data, "reply")
        reply = data[section] = data.get(section) or {}
        key = _as_typed(reply, "recorded")
        older = zip(reply.get(key) or (), profile.reply.recorded if profile.reply else (), strict=False)
        kept = [typed for typed, each in older if _use_of(each, profile) != _use_of(recording, profile)]
        reply[key] = [*kept, _pairs_on_one_line(recording.model_dump(mode="json", exclude_defaults=True))]
        yaml.dump(data, written := io.StringIO())
        self.text = written.getvalue()
        return self._loaded()

    def save(self) -> None:
        _replace(self.path, self.text)

    def _loaded(self) -> Profile:
        with TemporaryDirectory() as folder:
            (Path(folder) / "profile.yaml").write_text(self.text, encoding="utf-8")
            return load_profile("profile.yaml", Path(folder))


def set_in_config(config: Config, campaign: str, values: dict[str, str]) -> bool:
    """Change keys of a campaign's forum. False, with nothing changed, if they cannot be changed in place."""
    path = config.document.path
    lines = read_text(path).split("\n")
    for key, value in values.items():
        number = config.document.lines.get(("campaigns", plain_key(campaign), "forum", key), 1) - 1
        lines[number] = re.sub(rf"(?i)(\b{key}\s*:\s*)['\"]?\w+['\"]?", rf"\g<1>{value}", lines[number], count=1)
    with TemporaryDirectory() as folder:
        (draft := Path(folder) / "config.yaml").write_text("\n".join(lines), encoding="utf-8")
        try:
            changed = Config.read(draft)
            forum = changed.campaign(campaign).forum
        except InputError:
            return False
    # Campaigns may share their forum's keys through an alias.
    others = (key for key in config.campaign_ids if key != campaign)
    if any(changed.document.part("campaigns", key) != config.document.part("campaigns", key) for key in others):
        return False
    if forum.relay or forum.profile != values.get("profile", forum.profile):
        return False
    _replace(path, "\n".join(lines))
    return True


def _use_of(recording: Recording, profile: Profile) -> tuple[str, str | None, str]:
    return host_of(recording.thread), profile.thread_id(recording.thread), recording.account.casefold()


def _as_typed(section: dict[str, Any], key: str) -> str:
    return next((typed for typed in section if plain_key(str(typed)) == key), key)


def _pairs_on_one_line(recording: dict[str, Any]) -> dict[str, Any]:
    for request in (*recording["load"], recording["send"]):
        for number, pair in enumerate(request.get("fields", ())):
            request["fields"][number] = line = CommentedSeq(pair)
            line.fa.set_flow_style()
    return recording


def _replace(path: Path, text: str) -> None:
    """All at once, since the running bot reads the file as soon as it changes."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    draft.write_text(text, encoding="utf-8")
    if path.exists():
        shutil.copymode(path, draft)
        if (owner := path.stat()).st_uid != draft.stat().st_uid or owner.st_gid != draft.stat().st_gid:
            shutil.chown(draft, owner.st_uid, owner.st_gid)
    draft.replace(path)
