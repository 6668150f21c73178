"""What any action may say besides its own business, and the orders that count while they wait."""

from pbp_assistant.game.grammar import Options, match, number
from pbp_assistant.game.kit.spends import IN_RESERVE, Spending
from pbp_assistant.game.names import Target
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId, Record
from pbp_assistant.rules.pp import spending
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.plan import Harm
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.sheet import Ability
from pbp_assistant.rules.pp.table import PpTable, PpWording
from pbp_assistant.rules.pp.traits import find_trait

MODIFIER = r"[-+] ?\d{1,3} ?(?:d6?|dados?|dice|die)"
AUTO = ("auto", "automatic", "automatico", "automaticos", "automatica", "exitos automaticos")
ACTIVE, PASSIVE = r"activ[ae]", r"pasiva|passive"
DEFENSE = r"(?:defensa|defen[sc]e):? (?:con |with )?(.+)"


class DefenseChoice(Record):
    name: str | None = None
    """A trait's, or the word for any active or any passive defence. None for the best."""
    auto: bool = False


class Action(Spending):
    defense: DefenseChoice | None = None


class Attempt(Action):
    """An order that rolls."""

    modifier: int = 0
    auto: bool = False


class Attack(Attempt):
    trait: str
    target: Target
    on_all: bool
    """Whether all of those named are struck, and not just the first who is there."""
    harm: Harm
    ways: list[str]
    """Its options, such as "charge"."""
    effect: str | None


class Protect(Action):
    ward: Target


class Lure(Action):
    enemy: Target
    onto: CharacterId | None


def read_action(table: PpTable, wording: PpWording) -> Action:
    """In an action that rolls nothing, `auto` is for the defences."""
    found, reserves = wording.options.take(DEFENSE, "defensa Dureza"), spending.take_reserves(wording.options)
    for spend in reserves:
        spending.promise(table, wording, spend)
    defense = read_defense(table, wording.actor, found[1]) if found else None
    if wording.options.flag(*AUTO):
        defense = DefenseChoice(name=defense.name if defense else wording.actor.defense, auto=True)
    return Action(spends=reserves, defense=defense)


def read_attempt(table: PpTable, wording: PpWording, *, in_turn: bool = True, team: bool = False) -> Attempt:
    options, auto = wording.options, wording.options.flag(*AUTO)
    action = read_action(table, wording) if in_turn else Action()
    modifier, spends = take_modifier(options), spending.take_roll_spends(options, team=team)
    if auto and spends:
        raise Refusal("pp.auto.spends")
    if spends:
        RESOLVE.promise(table, wording, sum(spend.points for spend in spends if spend.when not in IN_RESERVE))
    return Attempt(spends=[*spends, *action.spends], defense=action.defense, modifier=modifier, auto=auto)


def modifier_of(typed: str) -> int:
    return number(typed.lower().partition("d")[0])


def take_modifier(options: Options) -> int:
    """`+2d`, and also a bare `+2`, which can mean nothing else."""
    return sum(modifier_of(found[0]) for found in options.take_all(rf"{MODIFIER}|[-+] ?\d{{1,3}}", "+2d"))


def read_defense(table: PpTable, actor: PpCharacter, typed: str) -> DefenseChoice:
    """`Dureza`, `pasiva` or `la mejor`, and `auto` after it for automatic successes."""
    auto = match(rf"(.+) (?:{'|'.join(AUTO)})", typed)
    typed = auto[1] if auto else typed
    if match(r"auto|automatica?|normal|(?:la )?mejor|best", typed):
        return DefenseChoice(auto=bool(auto))
    if match(f"{ACTIVE}|{PASSIVE}", typed):
        return DefenseChoice(name=typed.lower(), auto=bool(auto))
    trait, sheet = find_trait(table, actor, typed), actor.sheet
    legal = [sheet.ability(ability) for ability in (Ability.AGILITY, Ability.TOUGHNESS, Ability.WILLPOWER)]
    legal += [each for each in sheet.power_traits if each.power and each.power.defense]
    if trait not in legal and all(stunt.trait != trait.name for stunt in actor.has(Mark.IMITATING)):
        raise Refusal("pp.defense.unfit", trait=trait.label, names=[defense.label for defense in legal])
    return DefenseChoice(name=trait.name, auto=bool(auto))
