"""How far a rule is modelled, and which questions it changes. Both follow from its effects."""

from .conditions import IN_A_BATTLE
from .hooks import HOOKS, TABLE_VERBS
from .parts import Effect, Part
from .verbs import BATTLE_ACTIONS, GRANT, NOT_MODELLED

MODELLED, IN_PART, IN_BATTLES, NO_BEARING, LEFT_OUT = STANDINGS = (
    "modelled",
    "modelled in part",
    "modelled only in battles",
    "no bearing on any roll",
    "not modelled",
)
ORDER = (
    *("swim", "jump", "leap", "climb", "fall", "cross", "charge", "burn", "wound", "fight", "shoot", "courage", "cast"),
    *("thrown_rider", "mount_up", "jump_over"),
)


def questions_of(effect: Effect) -> list[str]:
    """The single questions that ask about an effect. A granted rule's effects stand beside the one that grants it."""
    if effect.is_only_for_battles or effect.get(GRANT) or any(value in BATTLE_ACTIONS for _, value in effect.does):
        return []
    if effect.does and {verb for verb, _ in effect.does} <= TABLE_VERBS.get(effect.hook, set()):
        return []
    return HOOKS[effect.hook].questions.split()


def acting(part: Part) -> list[Effect]:
    return [effect for effect in part.effects if not effect.get(NOT_MODELLED) and not effect.get(GRANT)]


def questions_changed(part: Part) -> list[str]:
    found = {question for effect in acting(part) for question in questions_of(effect)}
    found |= {"shoot"} if part.missile else set()
    return [question for question in ORDER if question in found]


def missing(part: Part) -> list[str]:
    """What is not modelled of it."""
    return list(dict.fromkeys(note_on(effect) for effect in part.effects if effect.get(NOT_MODELLED)))


def note_on(effect: Effect) -> str:
    note = str(effect.get(NOT_MODELLED))
    if any(not each.wanted and each.text.endswith(IN_A_BATTLE) for each in effect.when):
        return f"{note} (outside battles)"
    return note if questions_of(effect) else f"{note} (in battles)"


def standing_of(part: Part) -> str:
    gifts = any(effect.get(GRANT) for effect in part.effects)
    acts = acting(part) or part.tags or part.missile or part.defence
    if missing(part):
        return IN_PART if acts else LEFT_OUT
    if part.no_bearing or (gifts and not acts):
        return NO_BEARING
    only_battles = acting(part) and not questions_changed(part) and not part.tags
    return IN_BATTLES if only_battles else MODELLED
