"""The duel roll, by trying every bid and every re-roll.

A side is a tuple of models, and a model is its Might, what each face scores for it, and its dice.
"""

from functools import cache


def chance(sides, tie):
    """Side a's chance as the dice lie. `tie` is its chance on equal scores."""
    a, b = (max(max(dice) for _, _, dice in side) for side in sides)
    return 1 if a > b else 0 if a < b else tie


def changed(sides, who, place, model):
    side = (*sides[who][:place], model, *sides[who][place + 1 :])
    return (sides[0], side) if who else (side, sides[1])


def worth(who, sides, tie):
    return round(abs(who - chance(sides, tie)), 9), sum(might for might, _, _ in sides[who])


def loser(sides, tie):
    return int(chance(sides, tie) == 1)


@cache
def bid(sides, tie, who, passed=False):
    """The sides when the bidding is over."""
    ends = [sides if passed else bid(sides, tie, 1 - who, True)]
    for place, (might, faces, dice) in enumerate(sides[who]):
        for points in range(1, min(might, 6 - max(dice)) + 1):
            raised = changed(sides, who, place, (might - points, faces, (max(dice) + points,)))
            if worth(who, raised, tie)[0] > worth(who, sides, tie)[0]:
                ends.append(bid(raised, tie, 1 - who))
    return max(ends, key=lambda end: worth(who, end, tie))


def rerolled(sides, who, place, face):
    might, faces, dice = sides[who][place]
    return changed(sides, who, place, (might, faces, tuple(sorted((*dice[1:], faces[face - 1])))))


@cache
def banner(sides, tie, queue, unused):
    """Whose lowest die the first side in the queue re-rolls, if any, and what that is worth to each side."""
    if not queue:
        end = bid(sides, tie, loser(sides, tie))
        return None, (worth(0, end, tie), worth(1, end, tie))
    who, left = queue[0], unused - {queue[0]}
    options = [(None, banner(sides, tie, queue[1:], unused)[1])]
    for place in range(len(sides[who])):
        ends = [banner(rerolled(sides, who, place, face), tie, tuple(left), left)[1] for face in range(1, 7)]
        options.append((place, [[round(sum(end[s][g] for end in ends) / 6, 7) for g in (0, 1)] for s in (0, 1)]))
    return max(options, key=lambda option: [round(goal, 6) for goal in option[1][who]])


def duel(roll, sides, tie, banners):
    """The winner, and the sides with the Might that they have left."""
    first, unused = loser(sides, tie), frozenset(banners)
    queue = tuple(who for who in (first, 1 - first) if who in unused)
    while queue:
        place = banner(sides, tie, queue, unused)[0]
        if place is None:
            queue = queue[1:]
        else:
            sides, unused = rerolled(sides, queue[0], place, roll()), unused - {queue[0]}
            queue = tuple(unused)
    sides = bid(sides, tie, loser(sides, tie))
    return int(roll() > round(6 * chance(sides, tie))), sides
