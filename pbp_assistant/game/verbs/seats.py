"""Who plays a character, and under what name: absences, replacements and renames."""

from datetime import UTC, date, datetime, time, timedelta

from pbp_assistant.game import dates, deadlines, queue, sheets
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import match, splits
from pbp_assistant.game.names import find_character, is_unmet, strangers, without
from pbp_assistant.game.orders import Call, Use, Verb, Wording, read_nothing
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import Character, CharacterId, valid_name
from pbp_assistant.words import candidates, likely


def read_last_day(table: GameTable, wording: Wording[Character]) -> date | None:
    if match(r"(?:hasta|until|till)?(?: el)?", wording.argument):
        return None
    today = table.now.astimezone(table.config.pace.zone).date()
    # A comma may stand inside the date: "Monday, January 4th, 2027".
    rest = wording.options.take_read(lambda part: part if dates.is_part_of_date(part) else None)
    if not (day := dates.last_day(" ".join([wording.argument, *rest]), today)):
        raise Refusal("absence.which_day")
    return day


def go_away(table: GameTable, call: Call[Character], last_day: date | None) -> None:
    zone, characters = table.config.pace.zone, _characters_meant(table, call)
    back = datetime.combine(last_day + timedelta(days=1), time(), zone).astimezone(UTC) if last_day else None
    for seat in map(table.seat, characters):
        seat.absent, seat.absent_until, seat.silent_since_miss = True, back, False
    table.say("absence.noted", names=[character.id for character in characters], until=last_day)


def come_back(table: GameTable, call: Call[Character], order: None) -> None:
    characters = _characters_meant(table, call)
    for character in characters:
        seat = table.seat(character)
        seat.absent, seat.absent_until, seat.silent_since_miss = False, None, False
        wait_for_again(table, character)
    table.say("absence.over", names=[character.id for character in characters])


def _characters_meant(table: GameTable, call: Call[Character]) -> list[Character]:
    return own if not call.character and (own := table.party(call.account)) else [call.actor]


def wait_for_again(table: GameTable, character: Character) -> None:
    """Nobody is late for a deadline that passed while they were not awaited."""
    if table.scene.deadline and table.scene.deadline.expired and character in queue.owing(table):
        deadlines.restart(table)


def read_npc(table: GameTable, wording: Wording[Character]) -> tuple[CharacterId, None]:
    return find_character(table, without("a", wording.argument)).id, None


def read_player(table: GameTable, wording: Wording[Character]) -> tuple[CharacterId, str]:
    if not (found := match(r"(?:de |of )?([^:]+): ?(.+)", wording.whole_text())):
        raise Refusal("seat.which_player")
    return find_character(table, found[1]).id, table.accounts.current(found[2].removeprefix("@"))


def hand_over(table: GameTable, call: Call[Character], handover: tuple[CharacterId, str | None]) -> None:
    who, player = handover
    seat = table.characters.seat(who)
    seat.player, seat.absent, seat.absent_until, seat.missed_turns = player, False, None, 0
    seat.always = seat.if_absent = None
    seat.silent_since_miss = False
    wait_for_again(table, table.characters[who])
    tell_of(table, call, who, Phrase("seat.handed_over", name=who, player=player or Phrase("seat.the_gm")))
    point_out_unseen(table, call, player)


def point_out_unseen(table: GameTable, call: Call[Character], account: str | None) -> None:
    """Authority needs the account's exact name, so a slip in it would leave the player locked out."""
    if not account or table.accounts.holder_of(account):
        return
    if table.game.seen_accounts and account not in (seen := {*table.game.seen_accounts(), table.config.gm}):
        guess = likely(account, sorted(seen), cutoff=0.7)
        table.say_secret(None if call.is_private else [], "seat.unseen", account=account, guess=guess)


def tell_of(table: GameTable, call: Call[Character], who: CharacterId, line: Phrase) -> None:
    """Say something that names a character, but only to the GM if the players do not know of it."""
    is_secret = who in strangers(table) and (call.is_private or is_unmet(table, who))
    table.tell(Secret(line, None if is_secret else [], "" if call.is_private else Phrase("adjust.hidden", name="")))


def read_new_name(table: GameTable, wording: Wording[Character]) -> tuple[CharacterId, str]:
    text = without("a", wording.whole_text())
    cuts = (cut for cut in splits(text, "a|como|por|to|as") if candidates(cut[0], table.present()))
    typed, name = text.split(":", 1) if ":" in text else next(cuts, (text, ""))
    try:
        name = valid_name(name)
    except ValueError:
        raise Refusal("rename.how") from None
    who = find_character(table, typed.strip()).id
    if sheets.namesake(table, name) not in (None, who):
        raise Refusal("rename.taken", name=name)
    return who, name


def rename(table: GameTable, call: Call[Character], renaming: tuple[CharacterId, str]) -> None:
    character = table.characters[renaming[0]]
    tell_of(table, call, character.id, Phrase("rename.done", earlier=character.name, name=renaming[1]))
    character.sheet = sheets.named(character.sheet, renaming[1])


VERBS = (
    Verb("absent", "ausente|absent|away", Use.ANYONE, read_last_day, go_away, undoable=False),
    Verb("back", "vuelvo|back", Use.ANYONE, read_nothing, come_back, bare=True, undoable=False),
    Verb("make_npc", "pnjotizar|npc", Use.GM, read_npc, hand_over),
    Verb("give_to_player", "jugador|player", Use.GM, read_player, hand_over),
    Verb("rename", "renombrar|rename", Use.GM, read_new_name, rename),
)
