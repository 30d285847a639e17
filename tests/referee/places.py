"""Zones. Each gives how deep inside it a point is, which is in inches to the right and forward as its owner sees it."""

from math import dist, hypot

HAIR = 0.0011


def is_wholly_in(game, place, side, model):
    return place(game.table, *game.seen_by(side, model.at)) >= model.radius - HAIR


def own_half(table, right, forward):
    return -forward


def near_own_edge(table, right, forward):
    return 12 - table.half_depth - forward


def half_circle(table, right, forward):
    return 12 - dist((right, forward), (0, -table.half_depth))


def camp(table, right, forward):
    return 18 - dist((right, forward), (-table.half_width, -table.half_depth))


def triangle(table, right, forward):
    """At its own left corner, and 3" short of the diagonal that joins the two corners beside that."""
    return -(right * table.half_depth + forward * table.half_width) / hypot(table.half_width, table.half_depth) - 3


def any_corner(table, right, forward):
    return 12 - dist((abs(right), abs(forward)), (table.half_width, table.half_depth))


def sanctuaries(table, right, forward):
    return 12 - dist((abs(right), forward), (table.half_width, table.half_depth))
