"""Tags that ask and change nothing in the game."""

from typing import Any

from pbp_assistant.game import views
from pbp_assistant.game.grammar import match
from pbp_assistant.game.names import find_character
from pbp_assistant.game.phrases import Line, Phrase, Refusal
from pbp_assistant.game.state import BACKSTAGE
from pbp_assistant.game.system import Call, Use, Verb
from pbp_assistant.game.table import AnyTable


def status(table: AnyTable, call: Call[Any]) -> None:
    if fight := table.scene.fight:
        title = views.round_title(table, fight.round)
        table.step.lines += [Line(views.summary(table, title, table.fighters)), Line(views.order_of_play(table))]
        return
    everyone = table.step.thread == BACKSTAGE and call.is_gm
    present = [c for c in table.characters.values() if not table.seat(c).retired]
    shown = [c for c in present if everyone or (table.seat(c).player and not c.sheet.hidden)]
    table.step.lines.append(Line(views.summary(table, Phrase("status.all" if everyone else "status.no_fight"), shown)))


def sheet(table: AnyTable, call: Call[Any]) -> None:
    found = match(r"(?:de |of )?(.*)", call.argument)
    assert found
    character = find_character(table, found[1]) if found[1] else call.actor
    if not call.is_gm and (not table.seat(character).player or table.is_veiled(character)):
        raise Refusal("authority.sheet", name=character.name)
    if table.is_veiled(character):
        table.say("sheet.in_private", name=character.name)
    for line in table.system.sheet_lines(character, table.rules):
        table.confide(line, about=[character])


def show_help(table: AnyTable, call: Call[Any]) -> None:
    table.say(f"{table.system.name}.help")
    table.say("help.common")
    if call.is_gm:
        table.say(f"{table.system.name}.help_gm")
        table.say("help.gm")


def style(table: AnyTable, call: Call[Any]) -> None:
    opted_out = table.state.no_style_notes
    if not call.argument:
        table.say("style.asked", account=call.account, note=call.style_note or Phrase("style.clean"))
    elif found := match(r"(no|off)|si|yes|on", call.argument):
        opted_out[:] = [account for account in opted_out if account != call.account] + [call.account] * bool(found[1])
        table.say("style.off" if found[1] else "style.on", account=call.account)
    else:
        raise Refusal("style.how")


VERBS = (
    Verb(("estado", "status"), status, Use.ANYONE, bare=True, undoable=False, answers_in_place=True),
    Verb(("ficha", "sheet"), sheet, Use.ANYONE, prose=r"\w+ .+", undoable=False, answers_in_place=True),
    Verb(("ayuda", "help"), show_help, Use.ANYONE, bare=True, undoable=False, answers_in_place=True),
    Verb(("estilo", "style"), style, Use.ANYONE, prose=r"\w+ \w{4}.*", undoable=False, answers_in_place=True),
)
