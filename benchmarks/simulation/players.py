"""The players and the GM at play. They post what is sound after the posts before it, without waiting for the bot."""

from benchmarks.simulation.faults import Fault
from benchmarks.simulation.forum import GM, PRIVATE, Entry, Forum
from benchmarks.simulation.model import Expect, Fighter, Model, Scene, Tag
from benchmarks.simulation.setting import Setting
from benchmarks.simulation.world import World

TOO_MANY = "tirada 99999d6"
NEW_NAMES = ["Galerna", "Huracán", "Jábega", "Niebla", "Percebe", "Resaca", "Salitre", "Timonel", "Ventisca"]


def text_with(*tags: Tag) -> str:
    return " ".join(["La marea subió.", *map(str, tags)])


class Players:
    def __init__(self, world: World, setting: Setting, forum: Forum, model: Model) -> None:
        self._world, self._setting, self._forum, self._model = world, setting, forum, model
        self._names = list(NEW_NAMES)
        self.silent_until = world.now

    def act(self) -> None:
        world = self._world
        if world.now < self.silent_until or (world.is_harsh and world.chance(0.7)):
            return
        if any(scene.is_fighting for scene in self._model.scenes.values()) and world.strikes(Fault.SILENCE, 0.03):
            self.silent_until = world.now + world.minutes(22, 45)
        elif world.tempts(Fault.BURST, 0.04):
            self.burst(Fault.BURST)
        elif world.chance(0.2):
            self._one_post(self._some_scene())

    def between_requests(self) -> None:
        if self._world.now >= self.silent_until and self._world.tempts(
            Fault.POST_DURING_POLL, 0.003 if self._world.is_harsh else 0.015
        ):
            self.burst(Fault.POST_DURING_POLL)

    def burst(self, fault: Fault) -> None:
        scene, before = self._some_scene(), len(self._forum.entries)
        for _ in range(self._world.random.randint(2, 4)):
            self._one_post(scene if self._world.chance(0.8) else self._some_scene())
        if len({entry.thread for entry in self._forum.entries[before:]}) > (fault is Fault.BURST):
            self._world.count(fault)

    def play_out(self) -> None:
        """Give the orders that others still wait behind."""
        for scene in self._model.scenes.values():
            if any(fighter.order and fighter.order.is_open for fighter in scene.fighters):
                for fighter in self._free(scene):
                    self._order(scene, fighter).excuse()

    def roll(self, scene: Scene) -> Tag:
        tag = self._model.tag("tirada 3d6+1", scene, needs_nothing=True)
        self.post(scene.id, scene.heroes[0].account, tag)
        return tag

    def post(self, thread: str, author: str, *tags: Tag) -> Entry:
        entry = self._forum.post(thread, author, text_with(*tags))
        for tag in tags:
            tag.entry = entry
        return entry

    def next_order(self, scene: Scene, fighter: Fighter) -> Tag:
        foe = self._world.random.choice(scene.heroes) if fighter.account == GM else scene.fighters[-1]
        attack = self._setting.sample("ataque")
        fresh = [words for words in (attack, attack, "paso", "defensa total") if words not in fighter.said]
        words = self._world.random.choice(fresh or [f"accion iza la vela {len(self._model.tags)}"])
        fighter.said.append(words)
        as_npc = f"como {fighter.name}: " * (fighter.account == GM)
        fighter.order = self._model.tag(as_npc + words.format(foe=foe.name), scene, is_order=True)
        fighter.order.gist = words
        return fighter.order

    def _some_scene(self) -> Scene:
        return self._world.random.choice(list(self._model.scenes.values()))

    def _one_post(self, scene: Scene) -> None:
        world = self._world
        if self._forum.is_locked(scene.id):
            return
        if not scene.is_fighting and world.chance(0.7):
            heroes = ", ".join(hero.name for hero in scene.heroes)
            self._gm_says(scene, f"combate {heroes} contra {scene.fighters[-1].name}")
            scene.is_fighting = True
        elif scene.is_fighting and (free := self._free(scene)) and world.chance(0.7):
            self._order(scene, world.random.choice(free))
        elif scene.is_fighting and world.chance(0.08):
            self._end_fight(scene)
        elif self._names and world.strikes(Fault.RENAME, 0.15):
            fighter, name = world.random.choice(scene.fighters), self._names.pop()
            self._gm_says(scene, f"renombrar {fighter.name}: {name}")
            fighter.name = name
        elif world.chance(0.25):
            self._gm_says(scene, f"ajustar {world.random.choice(scene.heroes).name} doblones +1")
        elif world.chance(0.15) and self._gms_thread(scene) == PRIVATE:
            self.post(PRIVATE, GM, self._model.tag("tirada 1d100", None, needs_nothing=True))
        else:
            self._aside(scene)

    def _free(self, scene: Scene) -> list[Fighter]:
        """A second order would replace one that waits. In a muddle that is a way out."""
        return [f for f in scene.fighters if not f.order or (scene.is_muddled and self._world.chance(0.3))]

    def _order(self, scene: Scene, fighter: Fighter) -> Tag:
        order = self.next_order(scene, fighter)
        if fighter.account == GM:
            self.post(self._gms_thread(scene), GM, order)
        else:
            beside = [self._model.tag("tirada 2d6", scene, needs_nothing=True)] if self._world.chance(0.4) else []
            self.post(scene.id, fighter.account, *beside, order)
        return order

    def _end_fight(self, scene: Scene) -> None:
        self._gm_says(scene, "fin")
        scene.is_fighting = False
        for fighter in scene.fighters:
            if fighter.order:
                fighter.order.excuse()
            fighter.order = None

    def _gms_thread(self, scene: Scene) -> str:
        is_open = self._setting.has_private_thread and not self._forum.is_locked(PRIVATE)
        return PRIVATE if is_open and self._world.chance(0.6) else scene.id

    def _gm_says(self, scene: Scene, words: str) -> None:
        thread = self._gms_thread(scene)
        self.post(thread, GM, self._model.tag(f"{words}, hilo {scene.id}" if thread == PRIVATE else words, scene))

    def _aside(self, scene: Scene) -> None:
        world = self._world
        words = world.random.choice(["tirada 3d6+1", "tirada 2d20, oculta", TOO_MANY, self._setting.sample("tirada")])
        tag = self._model.tag(words, scene, needs_nothing=words != self._setting.sample("tirada"))
        if words == TOO_MANY:
            tag.expect = Expect.REFUSED
        entry = self.post(scene.id, world.random.choice(scene.heroes).account, tag)
        if tag.needs_nothing and world.tempts(Fault.LATE_APPROVAL, 0.5):
            entry.is_queued = entry.is_displaced = True
            world.note(f"p{entry.id} waits for a moderator")
            world.later(world.minutes(1, 8), lambda: self._approve(entry))

    def _approve(self, entry: Entry) -> None:
        entry.is_queued = False
        self._world.count(Fault.LATE_APPROVAL, f"p{entry.id}")
        self._model.excuse_out_of_sight(self._forum)
