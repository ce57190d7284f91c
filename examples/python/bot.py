#!/usr/bin/env python3
"""A starter bot for Paper IO. It captures territory in small loops and ignores its opponents.

It reads one JSON message per line of stdin, and replies to each tick with one line on stdout.
docs/rules.md describes the messages, and docs/tutorial.md improves this bot.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections import deque
from collections.abc import Callable, Collection
from typing import Any

Cell = tuple[int, int]  # column, row

OFFSETS = {"right": (1, 0), "up": (0, 1), "left": (-1, 0), "down": (0, -1)}
OPPOSITES = {"right": "left", "up": "down", "left": "right", "down": "up"}


class Board:
    def __init__(self, params: dict[str, int]) -> None:
        self.column_count = params["x_cells_count"]
        self.row_count = params["y_cells_count"]
        self.cell_width = params["width"]

    def convert_to_cell(self, point: list[int]) -> Cell:
        """Returns the cell that contains an [x, y] point of the protocol."""
        return point[0] // self.cell_width, point[1] // self.cell_width

    def contains_cell(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.column_count and 0 <= cell[1] < self.row_count


class Player:
    def __init__(self, board: Board, state: dict[str, Any]) -> None:
        self.head = board.convert_to_cell(state["position"])
        self.direction: str = state["direction"] or ""  # empty before the first move
        self.territory = {board.convert_to_cell(point) for point in state["territory"]}
        self.tail = [board.convert_to_cell(point) for point in state["lines"]]


def measure_distance(a: Cell, b: Cell) -> int:
    """Returns the Manhattan distance in cells."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def find_legal_moves(board: Board, tail: Collection[Cell], cell: Cell, direction: str) -> dict[str, Cell]:
    """Returns the target cell of each move that does not reverse, leave the board or hit the tail."""
    moves = {}
    for move, (dx, dy) in OFFSETS.items():
        target = (cell[0] + dx, cell[1] + dy)
        if move != OPPOSITES.get(direction) and board.contains_cell(target) and target not in tail:
            moves[move] = target
    return moves


def find_shortest_path(board: Board, me: Player, is_goal: Callable[[Cell], bool]) -> list[str]:
    """Returns the moves to the nearest goal cell, or [] if none is reachable."""
    tail = set(me.tail)
    visited = {me.head}
    queue: deque[tuple[Cell, str, list[str]]] = deque([(me.head, me.direction, [])])
    while queue:
        cell, direction, path = queue.popleft()
        for move, target in find_legal_moves(board, tail, cell, direction).items():
            if is_goal(target):
                return [*path, move]
            if target not in visited:
                visited.add(target)
                queue.append((target, move, [*path, move]))
    return []


def choose_move(board: Board, me: Player, opponents: list[Player], options: argparse.Namespace) -> tuple[str, str]:
    """Returns a move and a debug text."""
    if not me.tail:
        exit_path = find_shortest_path(board, me, lambda cell: cell not in me.territory)
        return exit_path[0] if exit_path else me.direction, "leaving the territory"

    return_path = find_shortest_path(board, me, lambda cell: cell in me.territory)
    moves = find_legal_moves(board, me.tail, me.head, me.direction)
    if not return_path:
        return next(iter(moves), me.direction), "no return path"
    if len(me.tail) >= 2 * options.side:
        return return_path[0], f"returning in {len(return_path)} steps"

    turns = [move for move in moves if move != me.direction]
    if turns and (len(me.tail) == options.side or me.direction not in moves):
        center = (board.column_count // 2, board.row_count // 2)
        return min(turns, key=lambda move: measure_distance(moves[move], center)), "turning"
    return me.direction, "going straight"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--side", type=int, default=4, help="side length of a loop, in cells")
    options = parser.parse_args()
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start_game":
            board = Board(message["params"])
        elif message["type"] == "tick":
            tick = message["params"]
            players = {key: Player(board, state) for key, state in tick["players"].items()}
            me = players.pop("i")
            command, debug = choose_move(board, me, list(players.values()), options)
            print(json.dumps({"command": command, "debug": debug}), flush=True)


if __name__ == "__main__":
    main()
