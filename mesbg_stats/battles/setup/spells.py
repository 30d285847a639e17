"""What the table needs to know of the armies' magic."""

from collections.abc import Sequence

from ...combat.compiled.codes import Fact
from ...combat.powers import Spell
from ...models.model import Model
from ...rulebook.editions import Edition
from ..compiled.records.magic import Aim, Duration
from ..compiled.records.setup import Setup, Traits
from ..compiled.records.sizes import POWERS

AIMS = {"enemy": Aim.ENEMY, "enemies": Aim.ALL_ENEMIES, "line": Aim.LINE, "friend": Aim.FRIEND, "self": Aim.SELF}
WORST_COURAGE = 10  # where Courage is the score to reach. Where it is added to the dice, the worst is 1


def fill_spells(traits: Traits, spells: Sequence[Spell]) -> None:
    traits.spell_count = min(len(spells), POWERS)
    for place, spell in enumerate(spells[:POWERS]):
        known = traits.spells[place]
        known.code = spell.code
        known.needs = spell.needs
        known.inches = spell.inches
        known.aim = AIMS[spell.target]
        known.duration = Duration[spell.duration.upper()]
        known.leaves = spell.leaves


def fill_magic_terms(setup: Setup, models: Sequence[Model], edition: Edition) -> None:
    has_magic = any(model.powers or "magic" in model.effects for model in models)
    setup.magic.in_use = has_magic or bool(setup.heeded_facts & Fact.PARALYSED)
    setup.magic.channels = edition.channelling_casts_on_six
    setup.magic.worst_courage = max(edition.courage_needs(WORST_COURAGE), edition.courage_needs(1))
