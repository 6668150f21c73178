"""Reading `Lince y Roca resbalando, -2d Agilidad, 2 rondas` into conditions."""

from pbp_assistant.game.game import GameTable
from pbp_assistant.game.grammar import NUMBER_WORDS, ROUNDS, match, number, splits
from pbp_assistant.game.kit import own_conditions
from pbp_assistant.game.kit.own_conditions import OWN, WHOLE_FIGHT
from pbp_assistant.game.names import AND, leading_names, without
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Character, CharacterId, Condition
from pbp_assistant.words import fold

MAX_CONDITIONS = 10
MAX_LABEL_LENGTH = 40
MAX_MODIFIER = 20
MAX_ROUNDS = 99

_COUNTS = NUMBER_WORDS | dict.fromkeys(("a", "este", "esta", "this"), 1)
_WHOLE_FIGHT = (
    r"(?:hasta (?:el fin(?:al)? del|que (?:acabe|termine) el)|(?:durante )?(?:todo el|el resto del|este)) combate"
    r"|(?:until the end of|for the rest of|for) (?:the |this )?(?:fight|combat)"
)
_LENGTH = rf"(?:durante |por |for |dura )?(\d+|{'|'.join(_COUNTS)}) (?:{ROUNDS})|{_WHOLE_FIGHT}"
_AMOUNT = r"([-+] ?\d{1,9}) ?(d6?|dados?|dice|die)?"
_ON = r"(?:(?:a|al|en|para|de|to|on|for) )?(?:(?:la|las|el|sus?|all) )?(?:tiradas de )?"
_EVERY_ROLL = r"|todo|todas(?: las| sus)?(?: tiradas)?|tiradas|everything|all|(?:every )?rolls?"


def _cut(text: str) -> list[str]:
    """At the commas, and before a modifier or a length that has none."""
    parts = []
    for part in filter(None, map(str.strip, text.replace("(", ",").replace(")", ",").split(","))):
        length = match(rf"(.+?) ({_LENGTH})", part) if not match(_LENGTH, part) else None
        part = length[1] if length else part
        modifier = match(r"(.+?):?(?: (?:con|with|y|and))? ([-+] ?\d\S* .+)", part)
        parts += [*(modifier[1:3] if modifier else [part]), *(length[2:3] if length else [])]
    return parts


def _rounds_in(length: str) -> int:
    if not (found := match(_LENGTH, length)) or not found[1]:
        return WHOLE_FIGHT
    rounds = int(found[1]) if found[1].isdigit() else _COUNTS[fold(found[1])]
    if not 0 < rounds <= MAX_ROUNDS:
        raise Refusal("condition.length", limit=MAX_ROUNDS)
    return rounds


def without_length(text: str) -> tuple[str, int | None]:
    """The text less its "3 rondas", and that length."""
    found = match(rf"(.+?),? ({_LENGTH})(,.*)?", text)
    return (found[1] + found[-1], _rounds_in(found[2])) if found else (text, None)


def _is_a_detail(part: str) -> bool:
    return bool(match(rf"{_LENGTH}|(?:con |with )?[-+] ?\d.*|\d+ ?(?:d6?|dados?|dice)\b.*|.* [-+] ?\d.*", part))


def read_parts(table: GameTable, text: str) -> tuple[list[Character], str, list[str]]:
    """Who, the label, and the modifiers and length after it."""
    parts = _cut(text)
    size = next((n for n in range(1, len(parts)) if _is_a_detail(parts[n])), len(parts))
    head, details = ", ".join(parts[:size]), parts[size:]
    if found := match(rf"(.+?):?(?: con| with)? ({_AMOUNT})", head):
        head, details = found[1], [found[2], *details]
    named, label = leading_names(table, without("a", head))
    # Marking a template that is not in the fight would do nothing, when it is its copies that fight.
    templates = table.characters.seats_with("template")
    copies = {each.id: [c for c in table.fighters if templates.get(c.id) == each.id] for each in named}
    named = [c for each in named for c in ([] if table.is_fighting(each.id) else copies[each.id]) or [each]]
    return named, without("como|as|esta|estan|is|are", label).strip('"«»“” '), details


def conditions_for(
    table: GameTable, named: list[Character], label: str, details: list[str]
) -> tuple[dict[CharacterId, list[Condition]], int | None]:
    """Those of each character, and their length in rounds. The refusal lists every fault."""
    faults = [Phrase("condition.label", limit=MAX_LABEL_LENGTH)] * (len(label) > MAX_LABEL_LENGTH or "," in label)
    put: dict[CharacterId, list[Condition]] = {each.id: [] for each in named}
    rounds = None
    for detail in details:
        if match(_LENGTH, detail):
            try:
                rounds = _rounds_in(detail)
            except Refusal as refusal:
                faults.append(refusal.phrase)
        elif found := match(rf"(?:con |with )?{_AMOUNT}(?: {_ON}(.*))?", detail):
            faults += _add_modifier(table, put, label, *found[1:])
        elif found := match(rf"(\D+?):? {_AMOUNT}", detail):
            faults += _add_modifier(table, put, label, found[2], found[3], found[1])
        else:
            faults.append(Phrase("condition.detail", typed=detail, unit=table.system.modifier_unit or ""))
    for each in named:
        put[each.id] = put[each.id] or [Condition(kind=OWN, label=label)]
        if len({fold(label), *map(fold, own_conditions.labels(each.conditions))}) > MAX_CONDITIONS:
            faults.append(Phrase("condition.too_many", name=each.id, limit=MAX_CONDITIONS))
    if faults:
        raise Refusal("condition.faults", faults=faults)
    return put, rounds


def _add_modifier(table: GameTable, put: dict[CharacterId, list[Condition]], label: str, *typed: str) -> list[Phrase]:
    """Give it to those who have its trait, and list its faults. What is `typed` is its amount, unit and traits."""
    amount, unit, named = number(typed[0]), typed[1], [table.characters[who] for who in put]
    faults = [Phrase("condition.amount", limit=MAX_MODIFIER)] * (not 0 < abs(amount) <= MAX_MODIFIER)
    if unit and table.system.modifier_unit == "":
        faults.append(Phrase("condition.no_dice", amount=amount))
    for trait in _traits(table, named, typed[2]):
        theirs = {each.id: name for each in named if (name := _trait(table, each, trait)) is not None}
        faults += [] if theirs else [Phrase("condition.trait", typed=trait)]
        for who, name in theirs.items():
            put[who].append(Condition(kind=OWN, label=label, trait=name or None, amount=amount))
    return faults


def _traits(table: GameTable, named: list[Character], typed: str) -> list[str]:
    """Those of `Agilidad y Fuerza`, unless that is the name of one."""
    cut = next(splits(typed, AND), None)
    if not cut or any(table.system.trait_named(each, typed) for each in named):
        return [typed]
    return [cut[0], *_traits(table, named, without("a|en|to", cut[1]))]


def _trait(table: GameTable, character: Character, typed: str) -> str | None:
    """Empty for every roll. Where the GM applies the modifier by hand, any word will do."""
    if match(_EVERY_ROLL, typed):
        return ""
    return (
        typed[:MAX_LABEL_LENGTH] if table.system.modifier_unit is None else table.system.trait_named(character, typed)
    )
