"""A winner picks up one of the losers, and beats the others with it."""

from .codes import Fact, Hook
from .compiling import compiled, inlined
from .dealing import harms_of
from .fighters import fighter
from .harm import dismount, fall, hurt
from .records import NO_LIMIT, NOBODY, Combat, Dice, Models, ModelState, Rules


@inlined
def toughness(rules: Rules, model: ModelState) -> int:
    return rules.kinds[model.kind].wounds + rules.kinds[model.kind].fate


@compiled
def bludgeon_row(rules: Rules, winner: ModelState, loser: ModelState) -> int:
    """The row of the harm by which a winner would pick up a loser, or 0."""
    row = harms_of(rules, Hook.INSTEAD_OF_STRIKES, winner, loser)
    while row and not rules.rulings[row].bludgeons:
        row = rules.rulings[row].next
    return row


@compiled
def choose_club(rules: Rules, models: Models, combat: Combat, winner: ModelState) -> int:
    """The number of the toughest loser that can be picked up, since that one takes a hit at every swing; or NOBODY."""
    club = NOBODY
    most = 0
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if loser.wounds and toughness(rules, loser) > most and bludgeon_row(rules, winner, loser):
            club = loser.number
            most = toughness(rules, loser)
    return club


@compiled
def next_to_beat(rules: Rules, models: Models, combat: Combat, club: ModelState) -> int:
    """The number of the frailest loser that is left, or NOBODY."""
    victim = NOBODY
    least = NO_LIMIT
    for place in range(combat.engaged[1 - combat.winner]):
        loser = fighter(models, combat, 1 - combat.winner, place)
        if loser.wounds and loser.number != club.number and toughness(rules, loser) < least:
            victim = loser.number
            least = toughness(rules, loser)
    return victim


@compiled
def bludgeon(rules: Rules, dice: Dice, models: Models, combat: Combat, winner: ModelState, club: ModelState) -> None:
    """It goes on for as long as it slays, even with a body. A club that lives is left Prone, without its mount."""
    harm = rules.rulings[bludgeon_row(rules, winner, club)]
    dismount(rules, club)
    victim = next_to_beat(rules, models, combat, club)
    while victim != NOBODY:
        hurt(rules, dice, harm, winner, models[victim], Fact.IN_A_FIGHT)
        hurt(rules, dice, harm, winner, club, Fact.IN_A_FIGHT)
        victim = NOBODY if models[victim].wounds else next_to_beat(rules, models, combat, club)
    fall(rules, dice, club, Fact.IN_A_FIGHT)
