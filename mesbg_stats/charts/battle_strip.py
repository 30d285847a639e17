"""A replay as a strip of pictures."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch

from ..battles.results.frames import Frame
from ..battles.results.replay import Replay
from ..support import limits
from .style import COLOURS, CREDIT, INK, MUTED, WIDTH, plain

TABLE, LINE = "#F4F2EA", "#6B5B4A"
GROUND = {"river": "#9CC9E8", "shallow": "#D3E9F5", "woods": "#BBD8B0", "difficult": "#E3D9BF", "rocks": "#D5D2CC"}
KEY = "G: General. H: hero. B: banner. s: spear. a: archer. Pale bases are Prone, and lines show this turn's moves."
LEGIBLE = 3.5  # points, for the letter on a base


def chosen_frames(frames: Sequence[Frame], pictures: int) -> list[Frame]:
    """Deployment, the end, and some Move phases between, from the one before the first charge."""
    moves = [frame for frame in frames[1:-1] if frame.phase == "Move"]
    first = next((place for place, frame in enumerate(moves) if frame.contacts), 0)
    moves, room = moves[max(0, min(first - 1, len(moves) - pictures + 2)) :], pictures - 2
    if len(moves) > room:
        moves = [
            moves[min(place, 1) + max(0, place - 1) * (len(moves) - 1) // max(1, room - 1)] for place in range(room)
        ]
    return [frames[0], *moves, *frames[1:][-1:]]


def draw_frame(ax: Axes, data: dict[str, Any], frame: Frame, points_an_inch: float) -> None:
    ax.set_facecolor(TABLE)
    for band in data["table"]["bands"]:
        middle, depth = (band["south"] + band["north"]) / 2, max(0.25, band["north"] - band["south"])
        ax.axhspan(middle - depth / 2, middle + depth / 2, color=GROUND.get(band["kind"], LINE), linewidth=0, zorder=0)
    trails, colours = [points for _, points in frame.trails], [COLOURS[side] for side, _ in frame.trails]
    ax.add_collection(LineCollection(trails, colors=colours, linewidths=0.5, alpha=0.35, zorder=1))
    bases = []
    for each in frame.models:
        model = data["models"][each.number]
        now = model if each.mounted else model["on_foot"]
        colour = to_rgba(COLOURS[model["side"]], 0.4 if each.prone else 1)
        edge = {"edgecolor": INK, "linewidth": 0.8} if model["hero"] else {"edgecolor": "white", "linewidth": 0.25}
        bases.append(Circle((each.x, each.y), now["radius"], facecolor=colour, **edge))
        marks = {
            "G": model["general"],
            "H": model["hero"],
            "B": each.banner,
            "s": now["spear"],
            "a": now["range"] >= 12,
        }
        letter, size = next((letter for letter, holds in marks.items() if holds), ""), min(10, 0.72 * points_an_inch)
        if letter and size >= LEGIBLE:
            ax.text(each.x, each.y, letter, color="white", size=size, weight="bold", ha="center", va="center_baseline")
    ax.add_collection(PatchCollection(bases, match_original=True, zorder=2))
    ax.set(xticks=[], yticks=[], aspect="equal")
    ax.spines[:].set_visible(False)


def replay_strip(replay: Replay, pictures: int = 6, *, title: str | None = None) -> Axes:
    """Some moments of one battle, each of the same part of the table. Gives the first picture's Axes."""
    data, frames = replay.data, chosen_frames(replay.frames, limits.whole("The number of pictures", pictures, 2, 24))
    xs, ys = ([getattr(each, axis) for frame in frames for each in frame.models] or [0] for axis in "xy")
    west, east = max(0, min(xs) - 2), min(data["table"]["width"], max(xs) + 2)
    south, north = max(0, min(ys) - 2), min(data["table"]["depth"], max(ys) + 2)
    shape = (north - south) / (east - west)
    columns = min(len(frames), 2 if shape < 1.05 else 3 if shape < 2.2 else 6)
    rows, across = ceil(len(frames) / columns), min(WIDTH / columns - 0.1, 6 / shape)
    figure = Figure((WIDTH, rows * (across * shape + 0.45) + 1.5), layout="constrained", facecolor="white")
    axes = list(figure.subplots(rows, columns, squeeze=False).flat)
    for ax in axes[len(frames) :]:
        ax.remove()
    for ax, frame in zip(axes, frames, strict=False):
        draw_frame(ax, data, frame, 72 * across / (east - west))
        ax.set(xlim=(west, east), ylim=(south, north))
        when = (
            "The end"
            if frame is replay.frames[-1] and frame.turn
            else f"Turn {frame.turn}"
            if frame.turn
            else "The start"
        )
        ax.set_title(
            f"{when}:{' ' if columns < 4 else chr(10)}{frame.left[0]} against {frame.left[1]}",
            size=10,
            color=INK,
            loc="left",
        )
    heading = plain(title or replay.title, 64)
    figure.suptitle(heading, x=0.005, ha="left", size=14, weight="bold", color=INK)
    keys = [Patch(color=COLOURS[side], label=plain(army["name"], 50)) for side, army in enumerate(data["armies"])]
    footer = plain(f"{replay.verdict} {KEY} {CREDIT}", 130)
    legend = figure.legend(
        handles=keys, loc="outside lower left", ncols=2, frameon=False, title=footer, alignment="left"
    )
    legend.get_title().set(size=8, color=MUTED)
    axes[0].set_label(f"{title or replay.title}. {replay.verdict}")
    return axes[0]  # type: ignore[no-any-return]
