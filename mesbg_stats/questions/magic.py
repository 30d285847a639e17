"""The question of magic."""

from typing import Any, Unpack

from ..engine.small.game import Game
from ..models.catalogue import catalogue_for
from ..models.model import Model
from ..phases.magic import HOOKS, Casting
from ..rulebook.parts import Kind, Part
from ..support import limits
from ..support.errors import BadInput, Impossible
from ..support.words import fold, listing, unknown
from .asking import AnyModel, Asking, Options
from .question import QUESTIONS, SPENT, question
from .result import Result
from .using_rules import at_its_best


@question(
    "Combat",
    "Casting a magical power",
    headline="succeeded",
    outcomes=("succeeded", "resisted", "failed"),
    events=("slain", "unhorsed"),
    measures=(*SPENT, "target_might_spent", "target_will_spent", "target_fate_spent", "wounds"),
    beside=("slain", "wounds", "target_will_spent", "target_might_spent"),
)
def cast(
    caster: AnyModel,
    target: AnyModel | None = None,
    *,
    power: str | None = None,
    casting_value: int | None = None,
    will: int = 1,
    **options: Unpack[Options],
) -> Result:
    """Cast a magical power, by its name or its casting value, at a target that resists as well as it can."""
    asking = Asking(QUESTIONS["cast"], options, caster, target)
    ours, theirs = [asking.model(caster)], [] if target is None else [asking.model(target)]
    if not power and casting_value is None:
        known = f" {ours[0].name} has {listing(each.name for each in ours[0].powers)}." * bool(ours[0].powers)
        raise BadInput(f"cast needs a power, or its casting value.{known}")
    name, value, entry = power_of(asking, ours[0], power, casting_value) if power else ("", casting_value or 0, None)

    def set_up(ours: list[Model], theirs: list[Model]) -> tuple[Casting, Game[Any]]:
        return (
            rules := Casting(asking.terms, ours[0], theirs[0] if theirs else None, value, will, entry)
        ), rules.game()

    rules, game = at_its_best(asking, ours, theirs, HOOKS, set_up)
    asking.telling = rules.told
    return asking.answer(game, f"{f' ({name})' * bool(name)} on {value}+ with {will} Will")


def power_of(asking: Asking, caster: Model, typed: str, value: int | None) -> tuple[str, int, Part | None]:
    """A power's name, its casting value for this caster, and its entry in the rulebook."""
    rules, key = catalogue_for(caster.edition).rules, fold(limits.text("The power", typed))
    listed = next((each for each in caster.powers if key in (fold(each.name), fold(each.name.partition("(")[0]))), None)
    name = listed.name if listed else typed
    entry = rules.known(name, Kind.POWER)
    listed = listed or next(
        (each for each in caster.powers if entry and rules.known(each.name, Kind.POWER) == entry), None
    )
    if not listed and not entry:
        every = (each.names[0] for each in rules.entries() if each.shelf is Kind.POWER)
        raise unknown("magical power", typed, [each.name for each in caster.powers] or every)
    if not listed and value is None:
        has = f"It has {listing(each.name for each in caster.powers)}" if caster.powers else "It has no powers"
        raise Impossible(f"{caster.name} cannot cast {entry}. {has}. To try it anyway, give a casting value.")
    if not entry:
        asking.left_out.append(f"{rules.why_not(name, Kind.POWER)} (what it does)")
    return str(entry or name), value or (listed.casting if listed else 0), entry
