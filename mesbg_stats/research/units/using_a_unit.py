"""What a player can do with one model: the ways that it can fight, its shots and its powers."""

from contextlib import suppress
from typing import NamedTuple

from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...questions.findings import Column, Findings, Row
from ...rulebook.parts import Kind
from ...rulebook.verbs import FIGHT_ACTIONS
from ...support.errors import BadInput
from ..study import Study, small_print
from ..yardsticks import champions_of, enemy_side, lines_of, one
from .unit_in_battle import stands_alone
from .worth import can_shoot

STANDING = "Standing"
MOST_ARMIES = 3
TELLING = 0.02  # Wounds in a round


class Way(NamedTuple):
    advice: str  # empty for one that is no choice at the table
    parts: list[str]


def usual_foe(study: Study, model: Model) -> tuple[Model, str]:
    """A front-rank warrior or, for a hero or a monster, the champion nearest in points; and what to call it.

    Fate would stop nearly all of one round's Wounds, and hide the differences, so the champion has none.
    """
    if stands_alone(model) and model.points and not model.has("Cavalry"):
        foe = min(champions_of(study, enemy_side(model)), key=lambda each: abs(each.points - model.points))
        return study.model(foe, "Fate0"), one(foe) + " (out of Fate)" * bool(foe.fate)
    foe = next(iter(lines_of(study, enemy_side(model)).values()))[0]
    return foe, one(foe)


def ways_of(model: Model) -> dict[str, Way]:
    """The parts to add for each way to fight. Any that it cannot use, or that change nothing, are dropped later."""
    ways = {
        STANDING: Way("", []),
        "Charging": Way("Get the charge", ["charging"]),
        "Using both hands": Way("Use both hands", ["two-handed"]),
        "Using Rend": Way("Use Rend", ["Rend"]),
    }
    if model.has("Shieldwall") and not model.mount:
        if model.has("any shield"):
            ways["In a Shieldwall"] = Way("Form a Shieldwall", ["in shieldwall"])
        else:
            ways["With a shield, in a Shieldwall"] = Way("Form a Shieldwall", ["shield", "in shieldwall"])
    for action in FIGHT_ACTIONS:
        if not (model.profile and model.might and action in model.profile.heroic_actions):
            continue
        if model.has("Cavalry", "Monstrous Charge"):
            ways[f"Charging, with {action}"] = Way(f"Charge, and call {action}", ["charging", action])
        else:
            ways[f"Calling {action}"] = Way(f"Call {action}", [action])
    for army in model.profile.armies[:MOST_ARMIES] if model.profile else ():
        ways[f"Charging, with the army bonus of {army}"] = Way("", ["charging", f"army bonus ({army})"])
    return ways


def ways_to_use(study: Study, unit: str) -> Findings:
    """One round against its usual foe: standing its ground, then each way that differs, the best first."""
    model, rows = study.model(unit), list[Row]()
    foe, called = usual_foe(study, model)
    for name, way in ways_of(model).items():
        with suppress(BadInput):
            (answer,) = study.run([study.job("fight", study.model(model, *way.parts), study.ready(foe, charge=False))])
            if answer.problem:
                continue
            figures = answer.figures
            row: Row = {"way": name, "advice": way.advice, "foe": called}
            row |= {"wins": figures["a_wins"], "deals": figures["b_wounds"], "takes": figures["a_wounds"]}
            row |= {"slays": figures["b_slain"], "dies": figures["a_slain"]}
            if all(abs(row["deals"] - each["deals"]) + abs(row["takes"] - each["takes"]) > TELLING for each in rows):
                edge = row["deals"] - row["takes"]
                rows.append(row | {"edge": edge, "change": edge - rows[0]["edge"] if rows else 0.0})
    rows[1:] = sorted(rows[1:], key=lambda row: -row["edge"])
    columns = [Column("way", ""), Column("wins", "Wins the duel", "chance", 0)]
    columns += [Column("deals", "Wounds dealt", "number", 2), Column("takes", "Wounds taken", "number", 2)]
    return study.findings("Ways to fight", f"One round against {called}", rows, columns)


def shots_of(study: Study, unit: str) -> Findings:
    """A turn's shooting at the front rank of each kind of troops, with no Might. The softest target comes first."""
    model = study.model(unit)
    targets = {name: ranks[0] for name, ranks in lines_of(study, enemy_side(model)).items() if can_shoot(model)}
    answers = study.run([study.job("shoot", study.model(model, "Might0"), each) for each in targets.values()])
    rows: list[Row] = [
        {"target": name, "slays": each.figures["slain"], "unhorses": each.figures["unhorsed"]} | small_print(each)
        for name, each in zip(targets, answers, strict=True)
        if not each.problem
    ]
    rows.sort(key=lambda row: -row["slays"])
    columns = [Column("target", "Target"), Column("slays", "Kills at least one", "chance", 0)]
    return study.findings("Shooting", "Standing still, with a clear shot", rows, columns)


def powers_of(study: Study, unit: str) -> Findings:
    """Each power on two dice with no Might: unresisted and, if it is cast at enemies, on a fresh captain."""
    model, rows = study.model(unit), list[Row]()
    captain, book = champions_of(study, enemy_side(model))[1], catalogue_for(model.edition).rules
    for power in model.powers:
        entry = book.known(power.name, Kind.POWER)
        targets = [[], *[[captain]] * bool(entry and entry.target == "enemy")]
        given = {"power": power.name, "will": min(2, max(1, model.will))}
        with suppress(BadInput):
            answers = study.run([study.job("cast", study.model(model, "Might0"), *each, **given) for each in targets])
            cast, *resisted = (answer.figures.get("succeeded") for answer in answers)
            row: Row = {"power": power.name, "needs": f"{power.casting}+", "dice": given["will"], "cast": cast}
            rows.append(row | {"on_a_captain": resisted[0] if resisted else None})
    columns = [Column("power", "Power"), Column("needs", "Needs", "count"), Column("cast", "Cast", "chance", 0)]
    columns.append(Column("on_a_captain", f"Gets past a fresh {captain.name}", "chance", 0))
    return study.findings("Magical powers", "", rows, columns)
