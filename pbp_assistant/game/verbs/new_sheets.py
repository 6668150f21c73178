"""Sheets pasted in a post. Each waits for the GM, and until then is nobody."""

from dataclasses import dataclass

from pbp_assistant.game import sheets
from pbp_assistant.game.game import Game, GameTable
from pbp_assistant.game.grammar import EVERYONE, match
from pbp_assistant.game.kit.amending import amend, follow, stored
from pbp_assistant.game.names import is_named_in, listed_names, strangers
from pbp_assistant.game.orders import Call, Use, Verb, Wording
from pbp_assistant.game.pasted import WHOLE, Faulty, Remark, Row, listed, rows_of
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import GM_THREAD, Character, PendingSheet, Seat, Sheet, valid_name
from pbp_assistant.game.verbs.casting import HIDDEN, PLAYER
from pbp_assistant.game.verbs.seats import point_out_unseen
from pbp_assistant.words import candidates, fold

MAX_TEXT, MAX_LINES = 20_000, 400
MAX_OF_ACCOUNT, MAX_OF_PLAYERS, MAX_OF_GM = 3, 30, 20
_NOBODY = "(?:dj|gm|master|pnj|npc)"


@dataclass(frozen=True)
class Offer:
    name: str
    player: str | None
    hidden: bool


def read_offer(table: GameTable, wording: Wording[Character]) -> Offer:
    hidden, player = wording.options.take(HIDDEN, "oculto"), wording.options.take(PLAYER, "jugador Cuenta")
    found = match(rf"({HIDDEN})|(?:(?:de|para|for) )?(.*)", wording.argument)
    assert found
    if not wording.account:
        raise Refusal("new_sheet.guest")
    if not wording.is_gm and (hidden or found[1] or player):
        raise Refusal("new_sheet.gm_options")
    return Offer(found[2] if found[2][:1].isupper() else "", player[1] if player else None, bool(hidden or found[1]))


def offer(table: GameTable, call: Call[Character], order: Offer) -> None:
    if not call.post:
        raise Refusal("new_sheet.none")
    if len(call.post.text) > MAX_TEXT or len(rows := rows_of(call.post.text)) > MAX_LINES:
        raise Refusal("new_sheet.too_long", limit=MAX_TEXT, lines=MAX_LINES)
    if order.name and not any(match(r"(?:nombre|name) ?:.*", row.text) for row in rows):
        rows = [Row(0, f"Nombre: {order.name}"), *(row for row in rows if fold(row.text) != fold(order.name))]
    has_a_player = order.player or any(match(rf"(?:jugadora?|player) ?: ?(?!{_NOBODY}$).+", row.text) for row in rows)
    try:
        read, remarks = table.system.read_pasted(rows, is_npc=call.is_gm and not has_a_player)
    except Faulty as error:
        raise Faulty(*error.faults, *_name_faults(table, call, _named_in(call, order, rows))) from None
    if not read:
        raise Refusal("new_sheet.none")
    read = [_with_its_player(table, call, order, sheet) for sheet in read]
    if faults := _name_faults(table, call, read):
        raise Faulty(*faults)
    pending = {key: each for key, each in table.state.pending_sheets.items() if each.post != call.post.key}
    for sheet in read:
        key = f"{call.account}: {fold(sheet.name)}"
        pending[key] = PendingSheet(
            sheet=stored(sheet), account=call.account, post=call.post.key, url=call.post.url, is_private=call.is_private
        )
        if (earlier := table.state.pending_sheets.get(key)) and not call.is_gm:
            pending[key].edited_at = earlier.edited_at if earlier.sheet == pending[key].sheet else table.now
        _show(table, call, sheet)
    _refuse_too_many(table, call, list(pending.values()))
    table.state.pending_sheets = pending
    with table.in_secret(any(sheet.hidden for sheet in read)):
        if remarks:
            table.say("new_sheet.remarks", remarks=listed(remarks))
        table.say("new_sheet.waits", names=[sheet.name for sheet in read], is_gm=call.is_gm)


def _with_its_player(table: GameTable, call: Call[Character], order: Offer, sheet: Sheet) -> Sheet:
    """Only the GM says whose a character is, and whether it is hidden."""
    if not call.is_gm:
        return sheet.model_copy(update={"player": call.account, "hidden": False})
    player = order.player or sheet.player or table.config.gm
    is_npc = player == table.config.gm or match(_NOBODY, player)
    return sheet.model_copy(update={"player": None if is_npc else player, "hidden": order.hidden or sheet.hidden})


def _show(table: GameTable, call: Call[Character], sheet: Sheet) -> None:
    title = Phrase("new_sheet.read", account=call.account, replaces=_is_own(table, sheet))
    table.tell(Secret(title, None if sheet.hidden else [], Phrase("create.hidden")))
    with table.in_secret(sheet.hidden):
        table.tell(*table.system.whole_sheet(table.system.new_character(sheet)))


def _is_own(table: GameTable, sheet: Sheet) -> bool:
    """Whether it is a new version of a character that its player already has."""
    who = sheets.namesake(table, sheet.name)
    return bool(who and sheet.player and table.characters.seat(who).player == sheet.player)


def _named_in(call: Call[Character], order: Offer, rows: list[Row]) -> list[Sheet]:
    """Bare sheets for the names in a faulty post: its aliases, or else its names, or else its title."""
    aliases, names = (
        [found[1] for row in rows if (found := match(rf"(?:{label}) ?: ?(.+)", row.text))]
        for label in ("alias|apodo", "nombre|name")
    )
    written = (found[1] for row in rows if (found := match(PLAYER, row.text)))
    player = (order.player or next(written, None)) if call.is_gm else call.account
    return [Sheet.model_construct(name=name, player=player) for name in aliases or names or [rows[0].text]]


def _name_faults(table: GameTable, call: Call[Character], read: list[Sheet]) -> list[Remark]:
    """An NPC whom the table has not met is not given away here. The GM finds the clash on approving."""
    unmet, names = set() if call.is_gm else strangers(table), [fold(sheet.name) for sheet in read]
    faults: list[Remark] = []
    for position, sheet in enumerate(read):
        who = sheets.namesake(table, sheet.name)
        if (who and who not in unmet and not _is_own(table, sheet)) or fold(sheet.name) in names[:position]:
            faults.append(Row(0, sheet.name).remark("sheet.name_taken"))
        elif match(EVERYONE, sheet.name):
            faults.append(Row(0, sheet.name).remark("sheet.name_reserved"))
    return faults


def _refuse_too_many(table: GameTable, call: Call[Character], pending: list[PendingSheet]) -> None:
    """The GM has room of their own, so that nobody can crowd them out."""
    limit = MAX_OF_GM if call.is_gm else MAX_OF_ACCOUNT
    if sum(each.account == call.account for each in pending) > limit:
        raise Refusal("new_sheet.too_many", limit=limit, is_own=True)
    if not call.is_gm and sum(each.account != table.config.gm for each in pending) > MAX_OF_PLAYERS:
        raise Refusal("new_sheet.too_many", limit=MAX_OF_PLAYERS, is_own=False)


def withdraw(game: Game, post: str) -> None:
    with game.step(GM_THREAD) as table:
        table.state.pending_sheets = {key: it for key, it in table.state.pending_sheets.items() if it.post != post}


def _named(pending: dict[str, PendingSheet], typed: str) -> list[str]:
    """The keys of the sheets that are called so, or whose name or account starts so, or that have such a nickname."""
    labels = {key: (it.name, f"{it.name} de {it.account}", f"{it.name} by {it.account}") for key, it in pending.items()}
    return (
        [key for key in pending if fold(typed) in map(fold, labels[key])]
        or [key for key in pending if candidates(typed, labels[key])]
        or [key for key in pending if candidates(typed, [pending[key].account])]
        or [
            key
            for key, it in pending.items()
            if typed and is_named_in(f"{it.name} {it.sheet.get('real_name', '')}", typed)
        ]
    )


def _find(table: GameTable, typed: str, is_private: bool) -> list[str]:
    """The keys of `X`, `X de Cuenta`, an account's only sheet, `X y Y` or `todas`."""
    if not (pending := table.state.pending_sheets):
        raise Refusal("approve.none")
    sheet_of = r"(?:(?:la|las|el|the) )?(?:fichas?|personaje|sheets?)(?: |$)"
    found = match(rf"(?:al? )?(?:{sheet_of})?(?:de |of |for )?(.*?)(?:'s sheet)?", typed)
    bare = found[1] if found else typed
    if len(keys := _named(pending, typed) or _named(pending, bare)) == 1:
        return keys
    if not keys and (match("tod[oa]s(?: las fichas)?|all", bare) or (not bare and len(pending) == 1)):
        return list(pending)
    if not keys and len(names := listed_names(table, bare)) > 1:
        return list(dict.fromkeys(key for name in names for key in _find(table, name, is_private)))
    shown = [pending[key] for key in keys or pending]
    shown = [it for it in shown if is_private or not (it.is_private or it.sheet["hidden"])]
    raise Refusal("approve.which", sheets=[{"name": it.name, "account": it.account} for it in shown])


@dataclass(frozen=True)
class Verdict:
    keys: list[str]
    words: str
    """What follows a colon or a comma: a remark, or the name to approve it under if its own is taken."""


def read_verdict(table: GameTable, wording: Wording[Character]) -> Verdict:
    text, is_private = wording.whole_text(), table.step.thread == GM_THREAD
    typed, _, words = text.partition(":")
    try:
        return Verdict(_find(table, typed.strip(), is_private), words.strip())
    except Refusal:
        # A capital after the comma may be another sheet's name, misspelt.
        if not (found := match(r"([^,]+), ?(.+)", text)) or (found[2][0].isupper() and found[2].isalnum()):
            raise
        return Verdict(_find(table, found[1], is_private), found[2])


def _sheet_approved(table: GameTable, pending: PendingSheet, other_name: str) -> Sheet:
    sheet = table.system.sheet_type.model_validate(pending.sheet)
    if other_name and sheets.namesake(table, sheet.name) and not _is_own(table, sheet):
        try:
            sheet = sheets.named(sheet, valid_name(other_name))
        except ValueError:
            raise Faulty(WHOLE.remark("sheet.bad_name")) from None
    if sheets.namesake(table, sheet.name) and not _is_own(table, sheet):
        raise Refusal("approve.taken", name=sheet.name)
    return sheet


def _replace(table: GameTable, character: Character, sheet: Sheet) -> None:
    """What it has gained in play stays, except where this version differs from the last that was approved."""
    seat, sheet = table.seat(character), sheet.model_copy(update={"player": character.sheet.player})
    if seat.name_in_file or seat.template:
        amend(table, character, sheet)
    else:
        follow(table, character, sheet, sheet.name)
        seat.source = stored(sheet)
    table.system.clamp(character)


def approve(table: GameTable, call: Call[Character], order: Verdict) -> None:
    for key in order.keys:
        pending = table.state.pending_sheets.pop(key)
        sheet = _sheet_approved(table, pending, order.words)
        if who := sheets.namesake(table, sheet.name):
            _replace(table, character := table.characters[who], sheet)
        else:
            is_met = not (pending.is_private and call.is_private) and not sheet.hidden
            character = sheets.create(table, sheet, Seat(player=sheet.player, met=is_met, source=stored(sheet)))
        done = Phrase("approve.done", name=character.id, player=sheet.player, replaces=bool(who))
        is_open = sheet.player or table.seat(character).met
        table.tell(Secret(done, [] if is_open else None, "" if call.is_private else Phrase("create.hidden")))
        if sheet.player and sheet.equipment and not who:
            table.say("approve.equipment", name=character.id)
        if pending.edited_at:
            table.say_secret(None if call.is_private else [], "approve.edited", at=pending.edited_at)
        if sheet.player != pending.account:
            point_out_unseen(table, call, sheet.player)


def reject(table: GameTable, call: Call[Character], order: Verdict) -> None:
    for key in order.keys:
        pending = table.state.pending_sheets.pop(key)
        done = Phrase("reject.done", name=pending.name, account=pending.account, is_own=pending.account == call.account)
        is_secret = pending.sheet["hidden"] or (pending.is_private and pending.account == table.config.gm)
        table.tell(Secret(done, None if is_secret else [], "" if call.is_private else Phrase("reject.hidden")))
    if order.words:
        table.say_secret(None if call.is_private else [], "tag.reason", text=order.words)


_NEW_SHEET = "ficha nueva|new sheet|nueva ficha|personaje nuevo|nuevo personaje|new character|new character sheet"
_PROSE = r"\w+ (?!(?:la |las |the )?(?:ficha|sheet))(?:el|la|los|las|una?|sus?|mis?|con|sin|de|the|an?|his|her|my) .+"
VERBS = (
    # It is not undone, or else a stranger's sheet would take the GM's next [deshacer].
    Verb("new_sheet", _NEW_SHEET, Use.ANYONE, read_offer, offer, can_be_hidden=False, undoable=False, in_place=True),
    Verb("approve", "aprobar|approve", Use.GM, read_verdict, approve, prose=_PROSE),
    Verb("reject", "rechazar|reject", Use.GM, read_verdict, reject, prose=_PROSE),
)
