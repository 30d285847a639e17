"""A watched battle, as JSON can hold it: the table, the models and every step."""

from typing import Any

from ...combat.compiled.codes import Fact
from ...combat.compiled.records import NOBODY
from ...rulebook.verbs import ACTION_NUMBERS
from ..compiled.records.choice import Decision
from ..compiled.records.log import Event, Motion, Step
from ..compiled.records.machines import Machine
from ..compiled.records.scenario import Edge, Measure, Role, Scenario, Source
from ..compiled.records.state import Loss, MarkerStatus, Phase, Place
from ..compiled.records.table_rules import Act, Entrance, Spare
from ..compiled.records.terrain import Ground
from ..playing import Played
from ..setup.matchup import Matchup
from ..setup.scenarios import scenario_data
from .magic_steps import magic_details

Data = dict[str, Any]

ACTION_NAMES = {number: name for name, number in ACTION_NUMBERS.items()}
SHAPE = ("x", "y", "along_x", "along_y", "half_length", "half_width", "rounding", "height")
TRAITS = ("radius", "move", "range", "height", "mounted", "spear", "hero", "monster", "vehicle", "good", "throws")
WITH_A_PLACE = (
    Event.RISES,
    Event.MOVES,
    Event.DEPLOYS,
    Event.ARRIVES,
    Event.MARKER,
    Event.APPEARS,
    Event.CHANGES_SHAPE,
    Event.PLACES,
)
WITH_POINTS = (
    Event.RISES,
    Event.APPEARS,
    Event.DOES,
    Event.RESISTS,
    Event.STATE,
    Event.USES,
    Event.HEROIC,
    Event.FOILED,
    Event.CASTS,
    Event.ACTIVATES,
    Event.DEPLOYS,
    Event.ARRIVES,
)
WITH_A_TARGET = (Event.CHARGES, Event.BALKS, Event.SHOOTS, Event.CASTS, Event.FIRES, Event.TRAMPLES, Event.CANCELS)


def in_words(code: Any) -> str:
    """A member of an enum, as a replay names it."""
    return str(code.name).lower().replace("_", " ")


def somebody(number: int) -> int | None:
    return None if number == NOBODY else int(number)


def kind_data(matchup: Matchup, kind: int) -> Data:
    traits: Any = matchup.setup.traits[kind]
    model = matchup.models[kind]
    found = {name: traits[name].item() for name in (*TRAITS, "dominant", "tier", "sees_in_dark")}
    found["machine"] = in_words(Machine(traits.machine)) if traits.machine else None
    return found | {"flies": model.has("Fly") and not traits.grounded, "rules": [str(part) for part in model.all_parts]}


def model_data(matchup: Matchup, number: int) -> Data:
    entry = matchup.setup.entries[number]
    other_shape = matchup.setup.traits[entry.kind].other_shape
    stats = matchup.rules.kinds[entry.kind]
    return {
        "name": matchup.models[entry.kind].name,
        "loadout": matchup.label_of(number),
        "side": int(stats.side),
        "points": int(entry.points),
        "spare": in_words(Spare(entry.spare)) if entry.spare else None,
        "owner": int(entry.owner),
        "warband": int(entry.warband),
        "captain": bool(matchup.setup.warbands[entry.warband].captain == number),
        "general": bool(matchup.setup.rosters[stats.side].general == number),
        "banner": bool(entry.banner),
        "post": somebody(entry.post),
        "rides": bool(entry.rides),
        **{name: int(getattr(stats, name)) for name in ("wounds", "might", "will", "fate")},
        **kind_data(matchup, entry.kind),
        "on_foot": kind_data(matchup, stats.on_foot),
        "other_shape": kind_data(matchup, other_shape) if other_shape else None,
    }


def army_data(matchup: Matchup, played: Played, side: int) -> Data:
    force = matchup.forces[side]
    outcome = played.outcomes[0]
    state = played.position.state.sides[side]
    return {
        "name": force.name,
        "models": force.size,
        "break_point": force.break_point,
        "end": "north" if state.end else "south",
        "roles": {in_words(role): int(state.roles[role]) for role in Role if state.roles[role] != NOBODY},
        "chosen_piece": somebody(state.chosen_piece),
        **{name: int(getattr(outcome, name)[side]) for name in ("losses", "points_lost", "victory_points", "broke_on")},
        "points_from": {in_words(source): int(outcome.points_from[side, source]) for source in Source},
    }


def table_of(played: Played) -> Data:
    terrain = played.terrain
    pieces = [
        {"kind": in_words(Ground(piece.ground)), **{name: float(getattr(piece, name)) for name in SHAPE}}
        for piece in terrain.pieces[: terrain.count]
    ]
    return {"width": float(terrain.width), "depth": float(terrain.depth), "pieces": pieces}


def details_of(matchup: Matchup, event: Event, step: Step) -> Data:
    """What a step's `target` and `detail` mean for its event."""
    target = somebody(step.target)
    detail = int(step.detail)
    match event:
        case Event.TURN:
            return {"turn": target, "priority": detail}
        case Event.PHASE:
            return {"phase": Phase(detail).name.capitalize()}
        case Event.BROKEN:
            return {"side": detail}
        case Event.HEROIC | Event.FOILED:
            return {"action": ACTION_NAMES[detail]}
        case Event.ACTIVATES:
            return {"leader": target, "move": detail / 100}
        case Event.MOVES:
            other = "by" if detail == Motion.IS_HURLED or detail >= Motion.RIDES else "piece"
            return {"how": in_words(Motion(detail))} | ({} if target is None else {other: target})
        case Event.CHARGES:
            return {"chosen": bool(detail)}
        case Event.ARRIVES:
            return {"edge": in_words(Edge(detail))}
        case Event.LOST:
            return {"how": in_words(Loss(detail)), "by": target}
        case Event.SHOOTS | Event.FIRES:
            return {"hits": detail != NOBODY, "victim": somebody(detail)}
        case Event.CASTS | Event.RESISTS | Event.POWER_ENDS:
            return magic_details(matchup, event, step)
        case Event.FIGHTS:
            return {"hub": target}
        case Event.SUPPORTS:
            return {"friend": target}
        case Event.DUEL:
            return {"winner": detail, "defender": target}
        case Event.TAKES_BANNER:
            return {"from": target}
        case Event.MARKER:
            return {"marker": target, "status": in_words(MarkerStatus(detail)), "side": somebody(step.kind)}
        case Event.SCORE:
            return {"points": [target, detail]}
        case Event.USES:
            return {"rule": str(matchup.options[detail]), "target": target}
        case Event.CHALLENGES:
            return {"target": target, "accepted": bool(detail)}
        case Event.COUNTS_AS:
            return {"models": detail}
        case Event.APPEARS:
            return {"how": in_words(Entrance(detail)), "beside": target}
        case Event.DOES:
            return {"act": in_words(Act(detail)), "target": target}
        case Event.PLACES:
            return {"range": detail}
        case Event.REFUSED:
            return {"decision": in_words(Decision(detail))}
    return {}


def step_data(matchup: Matchup, step: Step) -> Data:
    event = Event(step.event)
    data: Data = {"step": in_words(event)}
    if step.model != NOBODY:
        data["model"] = int(step.model)
    if event in WITH_A_TARGET:
        data["target"] = int(step.target)
    if event in WITH_A_PLACE:
        data["to"] = [float(step.x), float(step.y)]
    if event in WITH_POINTS:
        data |= {name: int(getattr(step, name)) for name in ("wounds", "might", "will", "fate")}
        data |= {"prone": bool(step.prone), "mounted": bool(matchup.setup.traits[step.kind].mounted)}
    return data | details_of(matchup, event, step)


def award_data(matchup: Matchup, played: Played, step: Step) -> Data:
    """The points that one of the scenario's tests gives an army, and what it counts for that army and its enemy."""
    scenario = matchup.scenarios[played.outcomes[0].scenario]
    test = scenario.tests[played.position.state.sides[step.kind].end, step.target]
    return {
        "side": int(step.kind),
        "test": int(step.target),
        "points": int(step.detail),
        "measure": in_words(Measure(test.measure)),
        "role": in_words(Role(test.role)),
        "by": None if test.by == NOBODY else in_words(Role(test.by)),
        "area": somebody(test.area),
        "markers": [marker for marker in range(scenario.marker_count) if test.markers >> marker & 1],
        "counts": [int(step.x), int(step.y)],
        "for_a_lack": bool(test.enemy_most == 0 and not test.least),
        "compared": bool(test.more or test.times or test.enemy_most != NOBODY),
    }


def steps_of(matchup: Matchup, played: Played) -> list[Data]:
    """Each step of the score takes in the awards that were written down before it."""
    steps = []
    awards = []
    for step in played.steps:
        if step.event == Event.AWARD:
            awards.append(award_data(matchup, played, step))
        elif step.event == Event.SCORE:
            steps.append(step_data(matchup, step) | {"awards": awards})
            awards = []
        else:
            steps.append(step_data(matchup, step))
    return steps


def scored_areas(scenario: Scenario) -> list[int]:
    tests = [scenario.tests[end, place] for end in range(2) for place in range(scenario.test_count)]
    return sorted({int(test.area) for test in tests} - {NOBODY})


def start_data(matchup: Matchup) -> Data | None:
    """How things stand before the first step, in a battle that is played on from a position."""
    start = matchup.start
    if start is None:
        return None
    models = []
    for number in range(matchup.setup.rosters[1].last):
        figure = start.troops.figures[number]
        model = start.troops.models[number]
        listed = matchup.setup.entries[number].kind
        models.append(
            {
                "x": float(figure.x),
                "y": float(figure.y),
                "place": in_words(Place(figure.place)),
                "mounted": bool(matchup.setup.traits[model.kind].mounted),
                **{name: int(getattr(model, name)) for name in ("wounds", "might", "will", "fate")},
                "prone": bool(model.facts & Fact.PRONE),
                "banner": bool(figure.banner),
                "changed": bool(model.kind == matchup.setup.traits[listed].other_shape > 0),
            }
        )
    broken = [bool(side.broke_on) for side in start.state.sides]
    return {"turn": int(start.state.turn) + 1, "broken": broken, "models": models}


def battle_data(matchup: Matchup, played: Played) -> Data:
    outcome = played.outcomes[0]
    scenario = matchup.scenarios[outcome.scenario]
    return {
        "scenario": {
            "name": matchup.scenario_names[outcome.scenario],
            "straight": bool(scenario.in_line),
            "scored_areas": scored_areas(scenario),
            **scenario_data(scenario),
        },
        "table": table_of(played),
        "armies": [army_data(matchup, played, side) for side in range(2)],
        "turns": int(outcome.turns),
        "winner": somebody(outcome.winner),
        "models": [model_data(matchup, number) for number in range(matchup.setup.rosters[1].last)],
        "start": start_data(matchup),
        "steps": steps_of(matchup, played),
    }
