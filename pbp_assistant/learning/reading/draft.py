"""A profile while it is being learnt: its settings, its YAML, and the profile that the bot would load from that."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML

from pbp_assistant.forum.profile import Profile, load_profile

_ORDER = ("extend", "markup", "addresses", "page", "post", "login", "reply", "waits")


@dataclass(frozen=True)
class Draft:
    settings: dict[str, Any] = field(default_factory=dict)

    def changed(self, **changes: Any) -> "Draft":
        """A copy in which each section given has gained those keys."""
        merged = {
            key: self.settings.get(key, {}) | value if isinstance(value, dict) else value
            for key, value in changes.items()
            if value
        }
        return Draft(self.settings | merged)

    def as_yaml(self) -> str:
        yaml, text = YAML(), io.StringIO()
        yaml.width = 1000
        yaml.indent(mapping=2, sequence=4, offset=2)
        yaml.dump({key: self.settings[key] for key in _ORDER if key in self.settings}, text)
        return text.getvalue()

    def load(self) -> Profile:
        """It goes through a file, so that what is tried is just what will be written."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "profile.yaml")
            path.write_text(self.as_yaml(), encoding="utf-8")
            return load_profile(str(path))
