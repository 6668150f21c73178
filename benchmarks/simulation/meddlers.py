"""What authors and moderators do to posts that are already there."""

from benchmarks.simulation.faults import Fault
from benchmarks.simulation.forum import BOT, GM, REFERENCE, Entry, Forum, url_of
from benchmarks.simulation.machine import Machine
from benchmarks.simulation.model import Expect, Model, Tag
from benchmarks.simulation.players import Players, text_with
from benchmarks.simulation.world import World

RECENT = 12
"""In posts. Older ones are seldom read again, so meddling with them would test little."""


class Meddlers:
    def __init__(self, world: World, forum: Forum, model: Model, players: Players, machine: Machine) -> None:
        self._world, self._forum, self._model, self._players, self._machine = world, forum, model, players, machine

    def act(self) -> None:
        deeds = {
            Fault.EDIT: (0.1, self._edit),
            Fault.DELETION: (0.03, self._delete),
            Fault.MOVE: (0.08, self._move),
            Fault.SPLIT: (0.015, self._split),
            Fault.COPIED_REPLY: (0.03, self._copy),
        }
        for fault, (odds, deed) in deeds.items():
            if self._world.tempts(fault, odds):
                deed()

    def _some_tag(self) -> Tag | None:
        """Half of the time it is an order that waits, since those have most to go wrong."""
        entries = [e for e in self._forum.entries[-RECENT:] if not (e.is_reply or e.is_deleted or e.is_queued)]
        tags = [tag for entry in entries for tag in self._model.tags_of(entry)]
        orders = [f.order for scene in self._model.scenes.values() for f in scene.fighters if f.order]
        tags = orders if orders and self._world.chance(0.5) else tags
        tags = [tag for tag in tags if tag.entry and not self._forum.is_locked(tag.entry.thread)]
        return self._world.random.choice(tags) if tags else None

    def _edit(self) -> None:
        model = self._model
        # An edit is taken before newer posts, so it could not use a name that one of those gives.
        if not (old := self._some_tag()) or not old.scene or old.is_before_restore or model.is_rename_under_way():
            return
        entry, scene = old.entry, model.scenes[old.scene]
        assert entry
        others = [tag for tag in model.tags_of(entry) if tag is not old]
        fighter = next((fighter for fighter in scene.fighters if fighter.order is old), None)
        if fighter and not entry.is_displaced:
            if others and self._world.chance(0.5):
                new, fighter.order = model.tag(others[0].words, scene, needs_nothing=True), None
                new.excuse()
            else:
                new = self._players.next_order(scene, fighter)
            if old.expect is Expect.MAYBE:
                new.excuse()
            old.expect = Expect.NEVER
            if any(self._was_seen(tag) for tag in others):
                model.second_chances.append(new)
        elif old.answers and old.expect is Expect.PLAYED and old.words.startswith("tirada") and not others:
            new = model.tag("tirada 4d8", scene, needs_nothing=True)
            new.expect = Expect.NEVER
            model.edits_of_played.append(entry)
        else:
            return
        new.entry, new.is_edited = entry, True
        self._world.count(Fault.EDIT, f"p{entry.id}")
        self._forum.edit(entry, text_with(*others, new))

    def _was_seen(self, tag: Tag) -> bool:
        return any(tag.mark in reply.text and not reply.is_queued for reply in self._forum.replies)

    def _delete(self) -> None:
        if not (chosen := self._some_tag()) or not (chosen.answers or chosen.is_order or chosen.needs_nothing):
            return
        entry = chosen.entry
        assert entry
        entry.is_deleted = True
        self._world.count(Fault.DELETION, f"p{entry.id}")
        for tag in self._model.tags_of(entry):
            if not tag.answers:
                tag.expect = Expect.NEVER
                self._model.withdraw(tag)
        self._model.excuse_out_of_sight(self._forum)

    def _move(self) -> None:
        tag, scenes = self._some_tag(), list(self._model.scenes)
        entry = tag.entry if tag and self._world.chance(0.7) else self._world.random.choice(self._forum.entries[-4:])
        assert entry
        if (others := [id for id in scenes if id != entry.thread]) and self._can_move(entry):
            self._carry(Fault.MOVE, [entry], self._world.random.choice(others))

    def _split(self) -> None:
        world, forum = self._world, self._forum
        source = world.random.choice(list(self._model.scenes))
        tail = forum.shown(source)[-world.random.randint(2, 5) :]
        if forum.is_locked(source) or not all(map(self._can_move, tail)):
            return
        if (others := [id for id in self._model.scenes if id != source]) and world.chance(0.5):
            self._carry(Fault.SPLIT, tail, world.random.choice(others))
            return
        thread = str(len(forum.threads) + 10)
        forum.threads.append(thread)
        self._carry(Fault.SPLIT, tail, thread)
        # The bot may look for an order before it hears of the new thread, and then it is as good as deleted.
        for tag in (tag for entry in tail for tag in self._model.tags_of(entry)):
            tag.excuse()
            self._model.withdraw(tag)
        forum.post(source, GM, f"Seguimos allí. [escena {url_of(thread)}]")

    def _can_move(self, entry: Entry) -> bool:
        """Nothing is promised of a post that moves before the bot has met it, or of a reply not yet read back."""
        if entry.thread not in self._model.scenes or entry.is_queued or entry.is_deleted:
            return False
        if entry.is_reply:
            query = "SELECT state FROM messages WHERE reference = ?"
            found = self._machine.disk.sqlite.execute(query, REFERENCE.findall(entry.text)[-1:]).fetchone()
            return bool(found == ("delivered",))
        tags = self._model.tags_of(entry)
        return bool(tags) and all(tag.is_taken for tag in tags)

    def _carry(self, fault: Fault, entries: list[Entry], thread: str) -> None:
        self._world.count(fault, f"{', '.join(f'p{entry.id}' for entry in entries)} to {thread}")
        for entry in entries:
            entry.thread, entry.is_displaced, entry.was_moved = thread, True, True
        self._model.excuse_out_of_sight(self._forum)

    def _copy(self) -> None:
        """Someone posts one of the bot's replies as their own text, with the tags that it suggests."""
        world, scenes = self._world, self._model.scenes
        replies = [e for e in self._forum.replies[-4:] if e.thread in scenes and not e.is_queued and "[" in e.text]
        if not replies or self._forum.is_locked((reply := world.random.choice(replies)).thread):
            return
        # The GM's copy of a relayed reply would be a second paste.
        authors = [f.account for f in scenes[reply.thread].fighters if f.account != GM or reply.author == BOT]
        world.count(Fault.COPIED_REPLY, f"p{reply.id}")
        copy = self._forum.post(reply.thread, world.random.choice(authors), reply.text)
        self._model.inert[copy.id] = copy
