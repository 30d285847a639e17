"""Ploys: the options of a rule that a player declares in a battle, at some moment outside the rolls of a combat."""

from ..phases.fight.declarations import FIGHT_HOOKS
from ..rulebook import conditions as about
from ..rulebook.conditions import Condition
from ..rulebook.parts import SELF, Effect, Kind, Part, Use
from ..rulebook.verbs import GRANT, NOT_MODELLED
from .conditions import ON_A_TABLE, PASSING, SHOOTING

IN_COMBAT = "combat"
ON_WINNING = "on winning a duel"
STANDING_SUBJECTS = (about.MODEL, *about.NEARBY)
CHARGE_RANGE = 10.0  # inches, within which a rule for the models of one combat may come to bear


def effects_of(part: Part, use: Use) -> list[Effect]:
    """Those that hold only with an option, or in the situation that it brings."""
    return [
        effect
        for effect in part.effects
        if not effect.get(NOT_MODELLED) and (effect.option == use or asks_for(effect, use.name))
    ]


def asks_for(effect: Effect, situation: str) -> bool:
    conditions = (each for each in (*effect.when, *effect.provided) if each.wanted)
    return any(trait == ("situation", situation, 0) for each in conditions for trait in each.traits)


def is_for_army(part: Part) -> bool:
    return part.kind is Kind.ARMY_BONUS and not part.declaring.each_model


def moments_of(part: Part) -> tuple[str, ...]:
    """As its entry says; or else at the start of the first phase in which it acts, if it is not for one combat."""
    if part.declaring.moments:
        return part.declaring.moments
    effects = [effect for use in part.options for effect in effects_of(part, use) if not effect.get(GRANT)]
    hooks = {effect.hook for effect in effects}
    if "instead of strikes" in hooks:
        return (ON_WINNING,)
    if hooks <= {*SHOOTING, "shot at"}:
        return ("shoot",)
    is_for_others = is_for_army(part) or any(effect.within for effect in effects)
    if not is_for_others and not hooks.isdisjoint(FIGHT_HOOKS) and "heroic action" not in hooks:
        return (IN_COMBAT,)
    return ("fight",) if hooks <= set(FIGHT_HOOKS) else ("move",)


def is_known_by(condition: Condition, moments: tuple[str, ...]) -> bool:
    """Whether a condition is settled by the time that a ploy is declared."""
    if condition.fact or condition.subject not in STANDING_SUBJECTS:
        return False
    names = {trait.name for trait in condition.traits}
    if "fight" in moments:
        names.discard("charging")
    return names.isdisjoint({*PASSING, *ON_A_TABLE, "outnumbered"})


def touch_of(effect: Effect, moments: tuple[str, ...], bit: int) -> Effect:
    """An effect that marks each model which a ploy's effect may come to reach in this turn."""
    within = effect.within
    if effect.to != SELF and not within:
        within = 1.0 if "fight" in moments else CHARGE_RANGE
    return effect._replace(
        hook="touched",
        does=(("bits", bit),),
        group=f"touched {bit}",
        names=frozenset(),
        within=within,
        when=tuple(each for each in effect.when if is_known_by(each, moments)),
        provided=tuple(each for each in effect.provided if is_known_by(each, moments)),
    )
