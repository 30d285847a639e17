"""What phases see of positions, so that a phase is run only once for all the positions that look alike to it.

A position is a row of numbers: that of the piece in each place, and last that of the step. A view is a place, a
function of its piece, and that function's further arguments. A sight is what a view shows of one piece.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from ..arrays import Integers, indices_where
from .memos import GrowingTable, Memo, Numbering, PairMemo

T = TypeVar("T")

STEP_COLUMN = -1  # of a position
ROOT = 0  # the fork that looks at the step


class Observer:
    """The `Position` that a phase is given while the game is explored. It notes down all that the phase sees."""

    by_eye = False

    def __init__(self, pieces: list[Numbering[Any]]) -> None:
        self.pieces = pieces  # by place
        self.views = Numbering[Any]()
        self.sights = defaultdict[int, Numbering[Any]](Numbering)  # by view
        self.most_sights = 0  # of any one view
        self.known_sights = Memo(self.see)
        self.position: list[int] = []
        self.seen: dict[int, int] = {}  # the number of each view's sight, in the order that the phase looked

    def move_to(self, position: list[int]) -> None:
        self.position = position
        self.seen = {}

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        view_number = self.views[place, view, arguments]
        sight_number, sight = self.known_sights[view_number, self.position[place]]
        self.seen[view_number] = sight_number
        return sight  # type: ignore[no-any-return]

    def say(self, words: str, *details: object) -> None:
        pass

    def see(self, view_and_piece: tuple[int, int]) -> tuple[int, Any]:
        """The number of a sight, which is from 1, and the sight."""
        view_number, piece_number = view_and_piece
        place, view, arguments = self.views.things[view_number]
        piece = self.pieces[place].things[piece_number]
        sight = view(piece, *arguments)
        sight_number = 1 + self.sights[view_number][sight, type(sight)]  # its type keeps True apart from 1
        self.most_sights = max(self.most_sights, sight_number)
        return sight_number, sight

    def sight_number(self, view_number: int, piece_number: int, _index: int) -> int:
        sight_number, _sight = self.known_sights[view_number, piece_number]
        return sight_number


# A branch of the tree leads to a fork or to a leaf. Its lowest bit says which, and the others give the number.


def branch_to_fork(fork: int) -> int:
    return 2 * fork


def branch_to_leaf(leaf: int) -> int:
    return 2 * leaf + 1


def leads_to_fork(branches: Any) -> Any:
    return (branches & 1) == 0


def target_of(branches: Any) -> Any:
    return branches >> 1


class SightTree:
    """A decision tree from a position to what its phase does, which is a numbered leaf.

    The root has a branch for each step. Every other fork is a view that the phase looks through next, with a branch for
    each sight. When a position finds no branch, `run_phase` gives its leaf, and the tree grows by what was seen.
    """

    def __init__(self, observer: Observer, run_phase: Callable[[int], int]) -> None:
        self.observer = observer
        self.run_phase = run_phase
        self.forks = GrowingTable(2)  # the place and the view of each
        self.forks.append((0, 0))  # the root has neither
        self.branches: dict[tuple[int, int], int] = {}  # by fork and sight
        # The same facts in arrays, for many positions at once:
        self.branch_by_step = PairMemo()
        self.sight_by_view_and_piece = PairMemo()
        self.branch_by_fork_and_sight = PairMemo()

    def grow(self, position: list[int]) -> None:
        """Run a position's phase, and hang its leaf under all that it looked at."""
        step = position[STEP_COLUMN]
        self.observer.move_to(position)
        leaf = self.run_phase(step)
        way = (ROOT, step)
        for view, sight in self.observer.seen.items():
            if way not in self.branches:
                self.branches[way] = branch_to_fork(len(self.forks))
                place, _function, _arguments = self.observer.views.things[view]
                self.forks.append((place, view))
            fork = target_of(self.branches[way])
            way = (fork, sight)
        self.branches[way] = branch_to_leaf(leaf)

    def leaves_of(self, positions: Integers, step_count: int) -> Integers:
        """Walk every position down the tree, a level at a time."""
        observer = self.observer
        count, width = positions.shape
        most_pieces = max(map(len, observer.pieces))
        walking = np.arange(count)  # the positions that have not come to a leaf

        def find_branch(fork: int, sight: int, index: int) -> int:
            if (fork, sight) not in self.branches:
                self.grow(positions[walking[index]].tolist())
            return self.branches[fork, sight]

        self.branch_by_step.make_room(1, step_count)
        at_root = np.zeros(count, np.int64)
        branches = self.branch_by_step.look_up(at_root, positions[:, STEP_COLUMN], find_branch).astype(np.int64)
        last_branches = branches  # of every position, while `branches` are of those that are walking
        while True:
            at_forks = indices_where(leads_to_fork(branches))
            if not len(at_forks):
                leaves: Integers = target_of(last_branches)
                return leaves
            walking = walking.take(at_forks)
            forks = target_of(branches.take(at_forks)).astype(np.int64, copy=False)
            places, views = self.forks.array().take(forks, axis=0).T
            pieces = positions.take(walking * width + places)  # positions[walking, places]
            self.sight_by_view_and_piece.make_room(len(observer.views), most_pieces)
            sights = self.sight_by_view_and_piece.look_up(views, pieces, observer.sight_number)
            self.branch_by_fork_and_sight.make_room(len(self.forks), observer.most_sights + 1)
            branches = self.branch_by_fork_and_sight.look_up(forks, sights, find_branch)
            last_branches[walking] = branches
