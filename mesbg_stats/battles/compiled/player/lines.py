"""Laying out some models as a line: fighters in front, with spears, banners and casters behind them."""

from math import ceil
from typing import NamedTuple

from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.setup import Spear
from ..records.sizes import HAIR
from ..records.state import Figure
from ..table.figures import figure_of, traits_of
from .candidates import sort_by_key
from .judging import plan_of

BIG_BASE = 1.0  # a radius
LINE_GAP = 1.05  # between one line and the next, so that the first can back away


class Frontage(NamedTuple):
    """Where a line is to stand: the middle of its front, the way that it faces, and the most room that it has."""

    x: float
    y: float
    facing_x: float
    facing_y: float
    width: float


@inlined
def member(game: Game, mind: Mind, place: int) -> Figure:
    return figure_of(game, mind.members[place])


@compiled
def stands_behind(mind: Mind, figure: Figure) -> bool:
    """Where a line has no room for all, archers stand behind a friend that they touch, and so can shoot past."""
    part = plan_of(mind, figure).part
    if part == Part.ARCHER:
        return mind.is_cramped
    return part == Part.SECOND_RANK or part == Part.SHY


@compiled
def choose_files(game: Game, mind: Mind, first: int, last: int, line: int) -> int:
    """List the front rank of a line in `files`, and count it. Spare spears step forward, evenly along it."""
    fronts = 0
    spears = 0
    total = 0
    ranks = 2
    for place in range(first, last):
        figure = member(game, mind, place)
        if plan_of(mind, figure).line == line:
            total += 1
            fronts += int(not stands_behind(mind, figure))
            spears += int(plan_of(mind, figure).part == Part.SECOND_RANK)
            if traits_of(game, figure).spear == Spear.PIKE:
                ranks = 3
    to_step_up = max(0, (total + ranks - 1) // ranks - fronts)
    able = spears if spears >= to_step_up else total - fronts
    count = 0
    seen = 0
    for place in range(first, last):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        if plan.line != line:
            continue
        in_front = not stands_behind(mind, figure)
        if not in_front and (plan.part == Part.SECOND_RANK or able > spears):
            seen += 1
            in_front = seen * to_step_up // able > (seen - 1) * to_step_up // able
        if in_front:
            mind.files[count] = figure.number
            count += 1
    return count


@compiled
def half_width(mind: Mind, figure: Figure) -> float:
    """Of the room that a model takes in a front rank."""
    return figure.radius + mind.weights.big_room if figure.radius > BIG_BASE else figure.radius


@compiled
def lay_front_rank(game: Game, mind: Mind, files: int, frontage: Frontage, behind: float) -> None:
    """From left to right. A rank spreads a little, unless it faces riders. A Shieldwall does so in sections."""
    width = 0.0
    section = 1
    for file in range(files):
        figure = figure_of(game, mind.files[file])
        width += 2 * half_width(mind, figure)
        if traits_of(game, figure).shieldwall:
            section = max(1, int(mind.weights.wall_section))
    spacing = section * max(0.0, min(mind.weights.spacing, (frontage.width - width) / files))
    if mind.faces_riders and mind.weights.close_ranks:
        spacing = 0.0
    right = -(width + spacing * ((files - 1) // section)) / 2
    for file in range(files):
        figure = figure_of(game, mind.files[file])
        plan = plan_of(mind, figure)
        right += half_width(mind, figure)
        back = behind + figure.radius
        plan.slot_x = frontage.x + right * frontage.facing_y - back * frontage.facing_x
        plan.slot_y = frontage.y - right * frontage.facing_x - back * frontage.facing_y
        plan.line = NOBODY
        mind.depths[file] = figure.radius
        right += half_width(mind, figure)
        if (file + 1) % section == 0:
            right += spacing


@compiled
def lay_back_ranks(game: Game, mind: Mind, first: int, last: int, line: int, files: int, frontage: Frontage) -> float:
    """Each of the rest stands behind the file that is nearest to it in order. Gives the depth of the deepest file."""
    waiting = 0
    for place in range(first, last):
        waiting += int(mind.plans[mind.members[place]].line == line)
    backs = waiting
    deepest = 0.0
    file = NOBODY
    for place in range(first, last):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        if plan.line != line:
            continue
        if backs > files:
            file = (backs - waiting) * files // backs
        else:
            file += 1
            while file < files - waiting and mind.plans[mind.files[file + 1]].key <= plan.key + 0.5:
                file += 1
        front = mind.plans[mind.files[file]]
        back = mind.depths[file] + figure.radius
        plan.slot_x = front.slot_x - back * frontage.facing_x
        plan.slot_y = front.slot_y - back * frontage.facing_y
        mind.depths[file] = back + figure.radius
        waiting -= 1
    for file in range(files):
        deepest = max(deepest, mind.depths[file] + figure_of(game, mind.files[file]).radius)
    return deepest


@compiled
def lines_needed(game: Game, mind: Mind, first: int, last: int, frontage: Frontage) -> int:
    width = 0.0
    for file in range(choose_files(game, mind, first, last, 0)):
        width += 2 * half_width(mind, figure_of(game, mind.files[file]))
    return max(1, ceil(width / frontage.width - HAIR))


@compiled
def lay_out(game: Game, mind: Mind, first: int, last: int, frontage: Frontage) -> None:
    """Give some of the `members` their slots, from left to right in the order of their keys.

    If they are too many for one line, they make several, with the heroes in the first.
    """
    sort_by_key(mind, mind.members, first, last)
    for place in range(first, last):
        mind.plans[mind.members[place]].line = 0
    lines = lines_needed(game, mind, first, last, frontage)
    if lines > 1:
        mind.is_cramped = True
        lines = lines_needed(game, mind, first, last, frontage)
    fronts = 0
    backs = 0
    for place in range(first, last):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        if stands_behind(mind, figure):
            plan.line = backs % lines
            backs += 1
        elif not traits_of(game, figure).hero:
            plan.line = lines - 1 - fronts % lines
            fronts += 1
    behind = 0.0
    for line in range(lines):
        files = choose_files(game, mind, first, last, line)
        if files:
            lay_front_rank(game, mind, files, frontage, behind)
            behind += lay_back_ranks(game, mind, first, last, line, files, frontage) + LINE_GAP
    mind.is_cramped = False
