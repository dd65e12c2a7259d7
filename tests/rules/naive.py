"""The rules written the slow and obvious way, to check the real ones against."""

import itertools


class NaiveGame:
    def __init__(self, shape, ko, points=None, wrap=()):
        self.points = sorted(points or itertools.product(*map(range, shape)))

        def apart(axis, one, other):
            gap = abs(one - other)
            return min(gap, shape[axis] - gap) if axis in wrap else gap

        self.beside = {
            point: [
                other
                for other in self.points
                if sum(map(apart, itertools.count(), point, other)) == 1
            ]
            for point in self.points
        }
        self.ko = ko
        self.boards = [{}]

    @property
    def color(self):
        return 1 if len(self.boards) % 2 else -1

    def region(self, board, start):
        """The connected points that hold what `start` holds, and what lies around them."""
        inside, around = [start], set()
        for point in inside:
            for other in self.beside[point]:
                if board.get(other, 0) != board.get(start, 0):
                    around.add(board.get(other, 0))
                elif other not in inside:
                    inside.append(other)
        return inside, around

    def after(self, point):
        """The board after a move, or None if it is illegal."""
        if point in self.boards[-1]:
            return None
        board = self.boards[-1] | {point: self.color}
        for other in self.beside[point]:
            if board.get(other) == -self.color:
                group, around = self.region(board, other)
                if 0 not in around:
                    board = {at: color for at, color in board.items() if at not in group}
        forbidden = {
            "superko": self.boards,
            "situational": self.boards[-2::-2],  # those on which the other side was to move
            "simple": self.boards[-2:-1],
        }[self.ko]
        return board if 0 in self.region(board, point)[1] and board not in forbidden else None

    def area(self, dead=()):
        board = self.boards[-1]
        gone = {stone for point in dead for stone in self.region(board, point)[0]}
        board = {point: color for point, color in board.items() if point not in gone}
        owners = dict(board)
        for point in self.points:
            if point not in owners:
                inside, around = self.region(board, point)
                owners |= dict.fromkeys(inside, sum(around))
        return owners

    def prisoners(self, color):
        """The stones that `color` has taken in play."""
        turns = itertools.pairwise(self.boards)
        return sum(old[at] == -color for old, new in turns for at in old.keys() - new)
