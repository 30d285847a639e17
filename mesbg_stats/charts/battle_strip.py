"""A replay as a strip of pictures."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, RegularPolygon
from matplotlib.text import Text

from ..battles.results.board import Data, Standing, kind_now
from ..battles.results.frames import Frame
from ..battles.results.replay import LETTERS, Replay, letter_of
from ..battles.results.scenery import SIDE_COLOURS, TABLE_COLOUR, Stroke, key_of, marker_ranges, scenery_of
from ..battles.results.story import names_of, tags_of
from ..support import limits
from ..support.words import counted
from .style import CREDIT, INK, MUTED, WIDTH, plain

GOLD = "#F7D04A"
KEY = (
    f"Numbered bases are heroes and monsters. {LETTERS} Pale bases are Prone. "
    "A turn is shown after its moves, which the lines trace, with the score as it began."
)
MARKERS_KEY = "Diamonds are markers, in the colour of the army that has them."
LEGIBLE = 3.2  # points, for the letter on a base
MOST_HEROES = 12  # that are listed for an army
KEY_COLUMNS = 5

# In inches on the page
GAP = 0.12
HEADING = 0.42  # over each picture
ROW = 0.17  # of small text
KEY_ROW = 0.26


class View(NamedTuple):
    west: float
    east: float
    south: float
    north: float


def chosen_frames(frames: Sequence[Frame], pictures: int) -> list[Frame]:
    """The start, the end, and some Move phases between, spread evenly from the one before the first charge."""
    if len(frames) > 2 and not frames[0].models:  # nobody deploys, so the story begins as they arrive
        frames = frames[1:]
    moves = [frame for frame in frames[1:-1] if frame.phase == "Move"]
    room = pictures - 2
    if len(moves) > room:
        first_charge = next((place for place, frame in enumerate(moves) if frame.contacts), 0)
        moves = moves[max(0, min(first_charge - 1, len(moves) - room)) :]
        moves = [moves[place * len(moves) // room] for place in range(room)]
    return [frames[0], *moves, *frames[1:][-1:]]


def view_of(data: Data, frames: Sequence[Frame]) -> View:
    """The whole table; or in a straight fight, the part that is used."""
    half_width = data["table"]["width"] / 2
    half_depth = data["table"]["depth"] / 2
    standings = [standing for frame in frames for standing in frame.models]
    if not data["scenario"].get("straight") or not standings:
        return View(-half_width, half_width, -half_depth, half_depth)
    margin = 2 + max(model["radius"] for model in data["models"])
    xs = [standing.x for standing in standings]
    ys = [standing.y for standing in standings]
    return View(
        max(-half_width, min(xs) - margin),
        min(half_width, max(xs) + margin),
        max(-half_depth, min(ys) - margin),
        min(half_depth, max(ys) + margin),
    )


def draw_strokes(ax: Axes, strokes: Sequence[Stroke], scale: float) -> None:
    """`scale` is the points on the page for an inch of the table."""
    patches = [
        Polygon(
            stroke.points,
            closed=stroke.fill is not None,
            facecolor=to_rgba(stroke.fill, stroke.opacity) if stroke.fill else "none",
            edgecolor=stroke.line or "none",
            linewidth=stroke.width * scale,
            linestyle=(0, (6, 4)) if stroke.dashed else "solid",
        )
        for stroke in strokes
    ]
    ax.add_collection(PatchCollection(patches, match_original=True, zorder=0), autolim=False)


def write_on(ax: Axes, x: float, y: float, text: str, size: float, colour: str = "white") -> None:
    if text and size >= LEGIBLE:
        ax.text(
            x, y, text, color=colour, size=min(size, 10), weight="bold", ha="center", va="center_baseline", zorder=5
        )


def draw_bases(ax: Axes, data: Data, frame: Frame, scale: float) -> None:
    tags = tags_of(data)
    bases = []
    for standing in frame.models:
        model = data["models"][standing.number]
        tag = tags.get(standing.number)
        colour = to_rgba(SIDE_COLOURS[model["side"]], 0.4 if standing.prone else 1)
        rim: dict[str, Any] = {"edgecolor": INK, "linewidth": 0.7} if tag else {"edgecolor": "white", "linewidth": 0.25}
        radius = kind_now(model, standing)["radius"]
        bases.append(Circle((standing.x, standing.y), radius, facecolor=colour, **rim))
        size = min(1.3, 1.7 * radius) if tag else 0.72
        write_on(ax, standing.x, standing.y, tag or letter_of(model, standing), size * scale)
    ax.add_collection(PatchCollection(bases, match_original=True, zorder=2))


def draw_markers(ax: Axes, data: Data, frame: Frame, scale: float) -> None:
    for number, (token, inches) in enumerate(zip(frame.markers, marker_ranges(data), strict=True), start=1):
        if token.status in ("gone", "delivered"):
            continue
        colour = GOLD if token.side is None else SIDE_COLOURS[token.side]
        if inches:
            ring = Circle((token.x, token.y), inches + 0.5, facecolor=to_rgba(colour, 0.12), edgecolor=colour)
            ax.add_patch(ring).set(linewidth=0.4, zorder=1)
        aside = 0.0 if token.holder is None else 0.8  # so that its bearer can be seen
        x = token.x + aside
        y = token.y + aside
        rim = INK if token.side is None else GOLD
        ax.add_patch(RegularPolygon((x, y), 4, radius=0.95, facecolor=colour, edgecolor=rim, linewidth=0.7, zorder=3))
        if len(frame.markers) > 1:
            write_on(ax, x, y, str(number), 0.85 * scale, INK if token.side is None else "white")


def draw_frame(ax: Axes, data: Data, frame: Frame, scale: float) -> None:
    trails = [points for _, points in frame.trails]
    colours = [SIDE_COLOURS[side] for side, _ in frame.trails]
    ax.add_collection(LineCollection(trails, colors=colours, linewidths=0.5, alpha=0.35, zorder=1))
    draw_bases(ax, data, frame, scale)
    draw_markers(ax, data, frame, scale)
    ax.set(xticks=[], yticks=[], facecolor=TABLE_COLOUR)
    ax.spines[:].set_visible(False)


def heading_of(frame: Frame, frames: Sequence[Frame]) -> tuple[str, str]:
    figures = f"{counted(frame.left[0], 'model')} to {frame.left[1]}"
    if frame.score:
        figures += ", score {}–{}".format(*frame.score)
    if frame.phase in ("Deployment", "Start"):
        return frame.title, figures
    return "The end" if frame is frames[-1] else f"Turn {frame.turn}", figures


def fate_of(model: Data, standing: Standing) -> str:
    if standing.place == "lost":
        return "lost"
    names = ("wounds", "might", "will", "fate")
    return "  ".join(f"{name.title()} {getattr(standing, name)}/{model[name]}" for name in names if model[name])


class Sheet:
    """A figure that is filled from the top, and measured in inches. `finish` gives it the height that it needs."""

    def __init__(self) -> None:
        self.figure = Figure((WIDTH, 1), facecolor="white")
        self.top = 0.0  # of the space that is free; it falls below 0
        self.texts: list[Text] = []
        self.pictures: list[tuple[Axes, tuple[float, float, float, float]]] = []

    def write(self, x: float, y: float, text: str, size: float, colour: str = INK, **style: Any) -> None:
        self.texts.append(self.figure.text(x, y, text, size=size, color=colour, va="top", **style))

    def paragraph(self, text: str, size: float, colour: str, **style: Any) -> None:
        wrapped = plain(text, int(WIDTH * (115 if style else 132) / size))
        self.write(0, self.top, wrapped, size, colour, **style)
        self.top -= (wrapped.count("\n") + 1) * size * 1.25 / 72 + 0.06

    def picture(self, x: float, y: float, width: float, height: float) -> Axes:
        ax = self.figure.add_axes((0, 0, 1, 1))
        self.pictures.append((ax, (x, y - height, width, height)))
        return ax

    def finish(self) -> None:
        whole = -self.top
        self.figure.set_figheight(whole)
        for text in self.texts:
            x, y = text.get_position()
            text.set_position((x / WIDTH, 1 + y / whole))
        for ax, (x, y, width, height) in self.pictures:
            ax.set_position((x / WIDTH, 1 + y / whole, width / WIDTH, height / whole))


def add_pictures(sheet: Sheet, data: Data, frames: Sequence[Frame]) -> None:
    view = view_of(data, frames)
    shape = (view.north - view.south) / (view.east - view.west)
    columns = 2 if shape < 1.05 else 3 if shape < 2.2 else 4
    columns = min(columns, len(frames))
    pitch = (WIDTH + GAP) / columns
    across = min(pitch - GAP, 6 / shape)
    scale = 72 * across / (view.east - view.west)
    scenery = scenery_of(data)
    for place, frame in enumerate(frames):
        row, column = divmod(place, columns)
        top = sheet.top - row * (across * shape + HEADING + GAP)
        when, figures = heading_of(frame, frames)
        sheet.write(column * pitch, top - 0.06, when, 10, weight="bold")
        sheet.write(column * pitch, top - 0.24, figures, 8.5, MUTED)
        ax = sheet.picture(column * pitch, top - HEADING, across, across * shape)
        draw_strokes(ax, scenery, scale)
        draw_frame(ax, data, frame, scale)
        ax.set(xlim=(view.west, view.east), ylim=(view.south, view.north))
    sheet.top -= ceil(len(frames) / columns) * (across * shape + HEADING + GAP)


def add_key(sheet: Sheet, data: Data) -> None:
    key = key_of(data)
    for place, (label, strokes) in enumerate(key.items()):
        row, column = divmod(place, KEY_COLUMNS)
        x = column * WIDTH / KEY_COLUMNS
        y = sheet.top - row * KEY_ROW
        ax = sheet.picture(x, y, 0.32, 0.192)
        draw_strokes(ax, strokes, 72 * 0.32 / 4)
        ax.set(xlim=(-2, 2), ylim=(-1.2, 1.2))
        ax.set_axis_off()
        sheet.write(x + 0.37, y - 0.04, label, 7.5, MUTED)
    sheet.top -= ceil(len(key) / KEY_COLUMNS) * KEY_ROW + 0.04


def shortened(name: str, most: int) -> str:
    return plain(name if len(name) <= most else f"{name[: most - 1]}…")


def add_armies(sheet: Sheet, data: Data, last: Frame) -> None:
    names = names_of(data)
    tags = tags_of(data)
    bottom = sheet.top
    for side, army in enumerate(data["armies"]):
        x = side * (WIDTH + GAP) / 2
        y = sheet.top
        sheet.write(x, y, f"{shortened(army['name'], 34)}, at the end", 9.5, SIDE_COLOURS[side], weight="bold")
        heroes = [each for each in last.heroes if data["models"][each.number]["side"] == side]
        for hero in heroes[:MOST_HEROES]:
            y -= ROW
            sheet.write(x, y - 0.03, f"{tags[hero.number]}  {shortened(names[hero.number], 27)}", 7.5)
            fate = fate_of(data["models"][hero.number], hero)
            sheet.write(x + (WIDTH - GAP) / 2 - 0.1, y - 0.03, fate, 6.5, MUTED, ha="right")
        if len(heroes) > MOST_HEROES:
            y -= ROW
            sheet.write(x, y - 0.03, f"and {len(heroes) - MOST_HEROES} more", 7.5, MUTED)
        bottom = min(bottom, y)
    sheet.top = bottom - ROW - GAP


def replay_strip(replay: Replay, pictures: int = 6, *, title: str | None = None) -> Axes:
    """Some moments of one battle, each of the same part of the table. Gives the first picture's Axes."""
    data = replay.data
    frames = chosen_frames(replay.frames, limits.whole("The number of pictures", pictures, 2, 24))
    sheet = Sheet()
    sheet.paragraph(title or replay.title, 14, INK, weight="bold")
    sheet.paragraph(replay.verdict, 10, MUTED)
    add_pictures(sheet, data, frames)
    add_key(sheet, data)
    add_armies(sheet, data, frames[-1])
    notes = [KEY, MARKERS_KEY, CREDIT] if data["scenario"]["markers"] else [KEY, CREDIT]
    sheet.paragraph(" ".join(notes), 8, MUTED)
    sheet.finish()
    first, _ = sheet.pictures[0]
    first.set_label(f"{title or replay.title}. {replay.verdict}")
    return first
