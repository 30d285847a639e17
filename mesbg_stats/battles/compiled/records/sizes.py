"""The room in the records, and the distances that the rules name."""

from ....support import limits

FIGURES = 2 * limits.BATTLE_MODELS
KINDS = 6 * limits.BATTLE_LOADOUTS  # each side's loadouts, and what they can turn into
WARBANDS = FIGURES
CONTACTS = 24  # the enemies that can touch one base
POWERS = 12  # of one caster
LONGEST_AURA = 24  # the inches beyond which auras are not sorted by their reach
LEGS = 7  # the straight lines of one move

FAR = 1e4  # further than any table is long
HAIR = 0.001  # for rounding errors
SLACK = 0.004  # a base may brush past another by this much
TOUCH = 0.04  # bases this close are in contact
KEEP_OFF = 0.06  # how far a model stays from an enemy that it does not charge
REACH_OVER = 0.3  # bases this close are in contact over a barrier
ZONE = 1.0  # the depth of a Control Zone
MARKER_RADIUS = 0.49
MARKER_RANGE = 3.0
EARSHOT = 6.0  # of With Me, At the Double and Loose
WARBAND_SPREAD = 6.0  # from its captain, as it deploys
NIGHT_SIGHT = 12.0
