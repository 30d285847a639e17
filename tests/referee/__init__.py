"""A referee, which reads a replay's data and checks every step against the rules. It imports none of the product.

Each kind of step is one function, marked `@on("its name")`. A `moves` step goes by its `how`. A step that has no
function is a foul, so nothing new passes unchecked. A replay has no dice, so whatever some roll would allow is allowed.
"""

from . import activating, casualties, deployment, fighting, machines, magic, markers, moving, oddities, shooting, turns
from .game import CHECKS, Foul, Game

__all__ = [
    "Foul",
    "activating",
    "casualties",
    "deployment",
    "fighting",
    "machines",
    "magic",
    "markers",
    "moving",
    "oddities",
    "referee",
    "shooting",
    "turns",
]

OFF_THE_TABLE = (
    "rises",
    "power ends",
    "deploys",
    "arrives",
    "marker",
    "refused",
    "appears",
    "places",
    "does",
)  # their model need not be on it


def in_order(steps):
    """What each model counts as is logged just after the End Phase begins, and holds from its start."""
    ordered = []
    for step in steps:
        is_late = step["step"] == "counts as" and ordered and ordered[-1]["step"] == "phase"
        ordered.insert(len(ordered) - 1 if is_late else len(ordered), step)
    return ordered


def referee(data, cap=None, refusals=False):
    """Raise a Foul at the first thing that is wrong. Give the `cap` on turns if it was not the usual one."""
    game = Game(data, cap, refusals)
    deployment.check_secrets(game)
    for step in in_order(data["steps"]):
        game.step = step
        name = step["how"] if step["step"] == "moves" else step["step"]
        model = game.models[step["model"]] if "model" in step else None
        game.require(name in CHECKS, "the referee does not know this step")
        is_carried = model and model.spare == "passenger" and name in ("shoots", "state")
        game.require(
            model is None or model.at or is_carried or name in OFF_THE_TABLE, "a model that is off the table acts"
        )
        CHECKS[name](game, model, step)
    turns.check_result(game)
