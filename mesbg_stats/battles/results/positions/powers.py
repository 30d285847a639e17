"""The powers that are in play in a position. Only those that last while their caster has Will outlast a turn."""

from typing import Any

from ....combat.compiled.codes import Fact
from ....rulebook.verbs import AFFLICTION_BITS
from ....support.errors import BadInput
from ...compiled.records.magic import IN_PLAY, Duration
from ..magic_steps import power_named_by
from .forms import Subject, fields_in, id_of, items_in, model_called, within, word_among

FIELDS = ("power", "cast_by", "on")


def powers_data(game: Subject) -> list[dict[str, str]]:
    matchup = game.matchup
    magic = game.position.state.magic
    return [
        {
            "power": power_named_by(matchup, power.code),
            "cast_by": id_of(matchup, power.caster),
            "on": id_of(matchup, power.target),
        }
        for power in (magic.in_play[place] for place in range(magic.count))
    ]


def read_powers(given: object, game: Subject) -> None:
    items = items_in(given)
    if len(items) > IN_PLAY:
        raise BadInput(f"It can list at most {IN_PLAY}, not {len(items):,}.")
    for place, item in enumerate(items, start=1):
        with within(f"entry {place}"):
            read_power(fields_in(item, FIELDS), game)


def read_power(group: dict[str, Any], game: Subject) -> None:
    matchup = game.matchup
    if len(group) < len(FIELDS):
        raise BadInput("It needs 'power', 'cast_by' and 'on'.")
    caster = model_called(matchup, group["cast_by"])
    target = model_called(matchup, group["on"])
    known = matchup.powers[matchup.setup.entries[caster].kind]
    spells = {spell.name: spell for spell in known if spell.duration == "exhaustion"}
    spell = spells[word_among("lasting power", group["power"], spells)]
    is_friend = (caster >= matchup.setup.rosters[1].first) == (target >= matchup.setup.rosters[1].first)
    if not {"self": caster == target, "friend": is_friend}.get(spell.target, not is_friend):
        raise BadInput(f"{spell.name} cannot be cast on that model.", "on")
    magic = game.position.state.magic
    power = magic.in_play[magic.count]
    magic.count += 1
    power.caster = caster
    power.target = target
    power.code = spell.code
    power.duration = Duration.EXHAUSTION
    for effect in spell.part.effects:
        power.facts |= AFFLICTION_BITS.get(effect.get("inflicts"), 0) & Fact.HELPLESS
        power.lights = effect.get("lights", power.lights)
    if spell.leaves:
        game.position.troops.models[target].using |= 1 << spell.code
