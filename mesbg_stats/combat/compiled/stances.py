"""Both hands, and Hurl, in a fight with a plan. For the rest of the round, the model is of another kind."""

from ...engine.records import Array
from .choices import actions_of, can_be_brutalised
from .codes import Fact, Hook, Tracked
from .compiling import compiled
from .dealing import harms_of
from .fighters import fighter, size_up
from .notes import Stances, Topic
from .plans import agrees, digest
from .records import Combat, Models, ModelState, Rules


@compiled
def choose_grips(rules: Rules, models: Models, combat: Combat, stances: Array[Stances]) -> None:
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            two_handed = stances[model.kind].two_handed
            if not model.wounds or two_handed == model.kind:
                continue
            actions = digest(actions_of(models, combat, 0), actions_of(models, combat, 1))
            if agrees(rules, model, Topic.GRIP, actions, False):
                model.kind = two_handed
                size_up(rules, models, combat)


@compiled
def can_hurl(rules: Rules, models: Models, combat: Combat, monster: ModelState, hurling: int) -> bool:
    """Whether a winner, as the kind `hurling`, would have an enemy to Hurl."""
    if not monster.wounds or monster.facts & (Fact.PRONE | Fact.HELPLESS):
        return False
    kind = monster.kind
    monster.kind = hurling
    any_weaker = False
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if loser.wounds:
            any_weaker |= harms_of(rules, Hook.INSTEAD_OF_STRIKES, monster, loser) > 0
    monster.kind = kind
    return any_weaker and can_be_brutalised(rules, models, combat, 1 - combat.winner)


@compiled
def choose_hurls(rules: Rules, models: Models, combat: Combat, stances: Array[Stances]) -> None:
    target = fighter(models, combat, 1 - combat.winner, 0)
    for place in range(combat.engaged[combat.winner]):
        model = fighter(models, combat, combat.winner, place)
        hurling = stances[model.kind].hurling
        if hurling == model.kind or not can_hurl(rules, models, combat, model, hurling):
            continue
        if agrees(rules, model, Topic.HURL, digest(target.kind, target.facts & Fact.PRONE), False):
            model.kind = hurling
            model.tracked |= Tracked.BRUTAL
            combat.hooks |= rules.kinds[hurling].hooks
