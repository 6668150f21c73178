"""[dar] and [quitar]. The GM makes things appear and vanish; a player gives or drops what the character carries."""

import re
from contextlib import suppress
from dataclasses import dataclass

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.kit import belongings
from pbp_assistant.game.kit.belongings import MAX_AMOUNT, MAX_NAME_LENGTH
from pbp_assistant.game.kit.out_of_sight import out_of_sight, unknown_to_the_table, warn_that_it_shows
from pbp_assistant.game.kit.standard_verbs import awake
from pbp_assistant.game.names import AND, find_met, leading_names, listed_names, without
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.phrases import Phrase, Prose, Refusal
from pbp_assistant.game.state import Character, CharacterId
from pbp_assistant.game.verbs.handing_over import HandedOver, hand_over, own_text
from pbp_assistant.game.verbs.item_words import MONEY, Thing, is_a_figure, is_no_thing, read_things
from pbp_assistant.words import candidates, likely


@dataclass(frozen=True)
class Move:
    thing: str
    amount: int
    is_counter: bool
    giver: CharacterId | None
    taker: CharacterId | None


def _whom_and_what(table: GameTable, wording: Wording[Character], text: str, to: str) -> tuple[list[Character], str]:
    """Of `Guante a X`, `a X el Guante` or `X a glove`. A thing's name may hold an "a" or a "de" too."""
    refusal = None
    for what, whom in splits(text, to):
        try:
            if what:
                found = (find_met(table, wording, name) for name in listed_names(table, whom))
                return list({each.id: each for each in found}.values()), what
        except Refusal as unknown:
            refusal = unknown
    with suppress(Refusal):
        named, what = leading_names(table, without(to, text))
        if what and (without(to, text) != text or match(r"give|take", wording.tag.verb) or ":" in text):
            return named, what
    if refusal:
        raise refusal
    return [], text


def _looks_meant(text: str, owners: list[Character]) -> bool:
    """Unlike "un susto", "Guante", "guante" and "2 guantes" are said as one names an item."""
    carried = [name for owner in owners for name in belongings.carried(owner)]
    is_near = any(likely(thing.name, carried, cutoff=0.8) for thing in read_things(text))
    is_bare = not match(r"(?:el|la|los|las|una?|unos|unas|mis?|sus?|the|an?|my|his|her|their|some) .+", text)
    return is_near or is_bare or bool(re.search(r"\d", text)) or any(map(str.isupper, text))


def _from(table: GameTable, owner: Character, text: str, copies: int = 1) -> list[tuple[str, int]]:
    """The things named among those that it carries, and how many of each."""
    whole = read_things(text, cut=False)
    things = whole if belongings.meant(owner, whole[0].name) else read_things(text)
    found, faults, carried = [], [], belongings.carried(owner)
    is_open = bool(table.seat(owner).player) and not table.is_hidden_npc(owner.id)
    for thing in things:
        if len(names := belongings.meant(owner, thing.name)) != 1:
            listed = (names or list(carried)) if is_open else []
            faults.append(Phrase("item.lacks", name=owner.id, thing=thing.name, things=listed, several=bool(names)))
            continue
        has = carried[names[0]]
        is_one = has == 1 or (names[0] in owner.items and not thing.is_plural)
        amount = max(1, has // copies) if thing.is_all else 1 if thing.amount is None and is_one else thing.amount
        if not amount:
            faults.append(Phrase("item.how_many", thing=names[0]))
        elif amount * copies > has:
            faults.append(Phrase("item.short", name=owner.id, thing=names[0], count=has if is_open else None))
        else:
            found.append((names[0], amount))
            carried[names[0]] -= amount * copies
    if faults:
        raise Refusal("item.faults", faults=faults)
    return found


def _is_a_trait(table: GameTable, character: Character, thing: Thing) -> bool:
    """As "+1 Fuerza" and "poder Vuelo 6" are. With no amount, "Armadura" may be a suit of it."""
    traits = [name for terms in table.system.terms(character).values() for name in terms.spellings]
    is_gain = match(r"(?:poder|power|talento|talent|esencia|essence|efecto|effect):? (?!de |of ).+", thing.name)
    return bool(is_gain or (thing.amount and not thing.is_plural and likely(thing.name, traits, cutoff=0.88)))


def _new(table: GameTable, things: list[Thing], takers: list[Character]) -> list[Move]:
    faults = [Phrase("item.name", limit=MAX_NAME_LENGTH)] * any(not t.has_a_fit_name for t in things)
    faults += [Phrase("item.amount", limit=MAX_AMOUNT)] * any(
        t.amount == 0 or (t.amount or 1) > MAX_AMOUNT for t in things
    )
    faults += [
        Phrase("item.how")
        for t in things
        if not t.amount and t.name.islower() and match(MONEY, t.name) and (t.is_plural or len(t.name) < 4)
    ]
    faults += [Phrase("item.figure")] * any(is_a_figure(thing.name, table.system.points) for thing in things)
    faults += [Phrase("item.trait", thing=t.name) for t in things if any(_is_a_trait(table, c, t) for c in takers)]
    if faults:
        raise Refusal("item.faults", faults=faults)
    counters = [name for character in table.characters.having("counters") for name in character.counters]
    moves = []
    for thing in things:
        counter = belongings.same_thing(thing.name, counters)
        is_counter = bool(counter or (thing.amount and match(MONEY, thing.name)))
        moves += [Move(counter or thing.name, thing.amount or 1, is_counter, None, each.id) for each in takers]
    return moves


def _carries(character: Character | None, text: str) -> bool:
    return character is not None and any(belongings.meant(character, thing.name) for thing in read_things(text))


def read_gift(table: GameTable, wording: Wording[Character]) -> HandedOver | list[Move]:
    # With no character, a gift of points is the GM's adjustment, which the loose reader finds.
    if isinstance(theirs := hand_over(table, wording, "give") if wording.character else None, HandedOver):
        return theirs
    text, giver, unread = own_text(wording), wording.character, Refusal("item.how")
    try:
        takers, what = _whom_and_what(table, wording, text, _TO)
    except Refusal as refusal:
        takers, what, unread = [], next((what for what, _ in splits(text, _TO) if what), text), refusal
    if not (is_carried := _carries(giver, what)):
        if is_a_figure(what, table.system.points):
            raise theirs if theirs and not wording.is_gm else Refusal("item.figure")
        if is_no_thing(what) or (not takers and text and text.islower() and not re.search(r"\d", text)):
            raise Prose("item.how")
    if not takers:
        raise unread
    if any(candidates(first, table.present()) for _, rest in splits(what, _TO) for first, _ in splits(rest, AND)):
        raise Refusal("item.one_gift")
    if wording.is_gm and not is_carried and (not giver or table.seat(giver).player == wording.account):
        return _new(table, read_things(what), takers)
    if not is_carried and not _looks_meant(what, [giver] if giver else table.party(wording.account)):
        raise Prose("item.how")
    giver = awake(wording.actor)
    if not (takers := [each for each in takers if each is not giver]):
        raise Refusal("target.self", name=giver.id)
    things = _from(table, giver, what, len(takers))
    return [Move(name, amount, name in giver.counters, giver.id, each.id) for name, amount in things for each in takers]


def read_loss(table: GameTable, wording: Wording[Character]) -> list[Move]:
    text, unread = own_text(wording), Refusal("item.how_to_take")
    try:
        named, what = _whom_and_what(table, wording, text, "a|al|de|del|from")
    except Refusal as refusal:
        # "Llave de plata" names no owner, but "Guante a Lincx" tries to.
        named, what, unread = [], text, refusal if any(splits(text, "a|al|from")) else unread
    owners = named or ([wording.character] if wording.character else [])
    holders = [each for each in owners if _carries(each, what)]
    if not wording.is_gm and any(table.seat(each).player != wording.account for each in owners):
        is_meant = any(table.seat(each).player for each in holders) and _looks_meant(what, [])
        raise Refusal("item.not_yours") if is_meant else Prose("item.not_yours")
    if not holders:
        if is_a_figure(what, table.system.points):
            raise Refusal("item.figure")
        is_meant = _looks_meant(what, owners) if named else not what.islower() or bool(re.search(r"\d", what))
        if is_no_thing(what) or not (is_meant or (wording.is_gm and named)):
            raise Prose("item.how_to_take")
        if not owners:
            raise unread
    elif not named and not any(thing.amount or thing.is_all for thing in read_things(what)):
        raise Refusal("item.use_up")  # "take the rope" and "quitar la capa" may not mean losing it
    return [
        Move(name, amount, name in owner.counters, owner.id, None)
        for owner in holders or owners
        for name, amount in _from(table, owner, what)
    ]


def move(table: GameTable, call: Call[Character], order: HandedOver | list[Move]) -> None:
    if isinstance(order, HandedOver):
        order.play(table, call)
        return
    for each in order:
        parties = {who: sign * each.amount for who, sign in ((each.giver, -1), (each.taker, 1)) if who}
        totals = []
        for who, change in parties.items():
            _, total = belongings.add(table.characters[who], each.thing, change, is_counter=each.is_counter)
            if total not in (0, each.amount * (change > 0)) and table.characters.seat(who).player:
                totals.append(Phrase("item.total", name=who, count=total))
        thing = belongings.describe(each.thing, each.amount)
        line = Phrase("item.moved", thing=thing, giver=each.giver, taker=each.taker, totals=totals)
        # What an NPC gains or loses out of sight is not for the table to know.
        is_unseen = call.is_private and not any(table.characters.seat(who).player for who in parties)
        is_unseen |= call.is_gm and bool(unknown_to_the_table(table, call, parties))
        table.tell(out_of_sight(call, line) if is_unseen else line)
    if call.order.hidden and call.is_gm:
        warn_that_it_shows(
            table, [each.taker for each in order if each.taker and table.characters.seat(each.taker).player]
        )


_TO = "a|al|to|para"
_TO_NOBODY = r"\w+ (?!.*\b(?:a|al|to|todos|everyone)\b)\D+"
VERBS = (
    Verb("give", "dar|give|entregar|darle|regalar", Use.ANYONE, read_gift, move, prose=_TO_NOBODY),
    Verb("take", "quitar|take|take away|quitarle|remove", Use.ANYONE, read_loss, move),
)
