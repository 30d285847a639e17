"""The table: ground, barriers and sight. Lines are measured by a search, which is slow and hard to get wrong."""

from math import dist, hypot

EPS = 0.02  # inches: half a millimetre
CONTACT = 0.041
MARKER_RADIUS = 0.49
THICK_WOODS = 4
BARRIERS = ("wall", "cliff", "ladder", "gap")
IMPASSABLE = ("building", "crag")


def between(start, end, share):
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def nearest_on(start, end, point):
    """The least distance from a point to a segment."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return dist(between(start, end, min(1, max(0, share))), point)


class Piece:
    """A rectangle that is grown by its `rounding`. The top of a cliff is to the left of its length."""

    def __init__(self, card):
        vars(self).update(card)
        self.reach = hypot(self.half_length, self.half_width) + self.rounding

    def frame(self, point):
        """A point, as inches along the piece and to its left."""
        turned = complex(point[0] - self.x, point[1] - self.y) / complex(self.along_x, self.along_y)
        return turned.real, turned.imag

    def distance(self, point):
        """It is negative inside."""
        along, left = self.frame(point)
        past_end = abs(along) - self.half_length
        past_side = abs(left) - self.half_width
        if past_end > 0 and past_side > 0:
            return hypot(past_end, past_side) - self.rounding
        return max(past_end, past_side) - self.rounding

    def deepest(self, start, end):
        """The share of a line at which it comes nearest. A piece is convex, so the distance falls and then rises."""
        low = 0
        high = 1
        for _ in range(28):
            third = (high - low) / 3
            if self.distance(between(start, end, low + third)) < self.distance(between(start, end, high - third)):
                high -= third
            else:
                low += third
        return (low + high) / 2

    def comes_within(self, start, end, inches):
        if nearest_on(start, end, (self.x, self.y)) > self.reach + inches:
            return False
        return self.distance(between(start, end, self.deepest(start, end))) < inches

    def inches_inside(self, start, end):
        if not self.comes_within(start, end, 0):
            return 0
        deepest = self.deepest(start, end)
        rims = []
        for outside in (0, 1):
            inside = deepest
            for _ in range(18):
                middle = (inside + outside) / 2
                if self.distance(between(start, end, middle)) < 0:
                    inside = middle
                else:
                    outside = middle
            rims.append(inside)
        return (rims[1] - rims[0]) * dist(start, end)

    def is_below(self, point):
        return self.frame(point)[1] < 0

    def touches(self, model):
        return self.distance(model.at) <= model.radius + CONTACT

    def bars(self, model, point):
        """Whether it stops a model that comes from a point. A low wall stops none, and a low drop only a vehicle."""
        if self.kind == "wall":
            return self.height > (2 if model.machine == "beast" else model.height / 2)
        if self.kind == "cliff":
            return model.vehicle or self.is_below(point) or self.height > model.height
        return self.kind in BARRIERS + IMPASSABLE


class Table:
    def __init__(self, card):
        self.half_width = card["width"] / 2
        self.half_depth = card["depth"] / 2
        self.pieces = [Piece(piece) for piece in card["pieces"]]

    def to_edge(self, edge, point):
        x, y = point
        north = self.half_depth
        east = self.half_width
        return {"south": north + y, "north": north - y, "west": east + x, "east": east - x}[edge]

    def to_edges(self, point):
        return min(self.half_width - abs(point[0]), self.half_depth - abs(point[1]))

    def is_in(self, point, *kinds):
        return any(piece.kind in kinds and piece.distance(point) < -EPS for piece in self.pieces)

    def level(self, point):
        hills = [piece for piece in self.pieces if piece.kind == "hill" and piece.distance(point) < 0]
        return max((hill.height for hill in hills), default=0)

    def has_room(self, model):
        overlapped = [piece for piece in self.pieces if piece.distance(model.at) < model.radius - EPS]
        return not any(piece.bars(model, model.at) for piece in overlapped)

    def is_clear(self, model, start, end):
        """Whether a base can slide along a line. One that already overlaps a barrier may go no further into it."""
        for piece in self.pieces:
            room = min(model.radius, piece.distance(start)) - EPS
            if piece.bars(model, start) and piece.comes_within(start, end, room):
                return False
        return True

    def barriers_between(self, model, point, other):
        """The solid pieces that part a model, if it were at a point, from another."""
        solid = [piece for piece in self.pieces if piece.bars(model, point)]
        return [piece for piece in solid if piece.comes_within(point, other.at, 0.002)]

    def hides(self, viewer, point, target):
        """Sight is from middle to middle. Thick woods block it, and what is higher than both models' heads."""
        heads = max(self.level(point) + viewer.height, self.level(target.at) + target.height)
        for piece in self.pieces:
            if piece.kind == "woods" and piece.inches_inside(point, target.at) > THICK_WOODS + EPS:
                return True
            is_tall = piece.kind in ("hill", "wall", *IMPASSABLE) and piece.height > heads
            if is_tall and piece.comes_within(point, target.at, 0.0005):
                return True
        return False
