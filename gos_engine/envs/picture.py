"""The `rgb_array` and `human` render modes."""

import itertools

import numpy as np
from numpy.typing import NDArray

from gos_engine.envs.extra import from_the_extra
from gos_engine.envs.tiling import Tile, tiles
from gos_engine.rules.crystal_drawing import places
from gos_engine.rules.handicap import handicap_points, max_handicap
from gos_engine.rules.topology import Box, Topology

with from_the_extra():
    import pygame

_TABLE, _WOOD, _LINE, _LABEL = (42, 38, 34), (220, 176, 98), (84, 60, 26), (232, 226, 214)
_STONES = {1: (22, 22, 24), -1: (246, 245, 240)}
# The latest stone is drawn from a cell of twice its colour's value.
_LATEST = 2
# In points' widths: the space between slices, and above each for its label.
_GAP, _LABEL_ROOM = 0.4, 0.7
_LEAST_PITCH, _LEAST_LABEL_PIXELS = 3, 11


def draw(
    board: Topology, cells: NDArray[np.int8], latest: int | None, pixels: int
) -> pygame.Surface:
    """A square of `pixels`, or a larger one if the points would otherwise be too small to see."""
    marked = cells.copy()
    if latest is not None:
        marked.flat[latest] *= _LATEST
    return _crystal(board, marked, pixels) if board.sheet else _box(marked, pixels)


def _crystal(board: Topology, cells: NDArray[np.int8], pixels: int) -> pygame.Surface:
    """The tiling face on, with the lines of each axis in a hue of their own."""
    spots = np.array(places(board))
    span = 2 * float(np.abs(spots).max()) + 1 + _GAP
    pitch = max(int(pixels / span), _LEAST_PITCH)
    side = max(pixels, int(pitch * span))
    centres = (spots * pitch + side / 2).tolist()
    surface = pygame.Surface((side, side))
    surface.fill(_WOOD)
    for lower, upper, axis in board.lines():
        tint = pygame.Color.from_hsva(360 * axis / board.dimension, 80, 45, 100)
        pygame.draw.line(surface, tint, centres[lower], centres[upper], max(pitch // 20, 1))
    sprites = _sprites(pitch)
    for (across, down), cell in zip(centres, cells.tolist(), strict=True):
        if cell:
            surface.blit(sprites[cell], (round(across - pitch / 2), round(down - pitch / 2)))
        else:
            pygame.draw.aacircle(surface, _LINE, (across, down), max(pitch // 12, 1))
    return surface


def _box(cells: NDArray[np.int8], pixels: int) -> pygame.Surface:
    rows = tiles(cells)
    height, width = rows[0][0].cells.shape
    gap, above = (_GAP, _LABEL_ROOM) if cells.ndim > 2 else (0.0, 0.0)
    across, down = len(rows[0]) * (width + gap) + gap, len(rows) * (height + above + gap) + gap
    pitch = max(int(pixels / max(across, down)), _LEAST_PITCH)
    side = max(pixels, int(pitch * max(across, down)))
    surface = pygame.Surface((side, side))
    surface.fill(_TABLE if cells.ndim != 2 or height != width else _WOOD)
    empty, sprites = _empty_board(height, width, pitch), _sprites(pitch)
    for (row_number, row), column in itertools.product(enumerate(rows), range(len(rows[0]))):
        if column < len(row):
            left = int((side - across * pitch) / 2 + (gap + column * (width + gap)) * pitch)
            top = int((side - down * pitch) / 2 + (row_number + 1) * (gap + above) * pitch)
            top += row_number * height * pitch
            surface.blit(empty, (left, top))
            for y, x in np.argwhere(row[column].cells).tolist():
                surface.blit(sprites[row[column].cells[y, x]], (left + x * pitch, top + y * pitch))
            _label(surface, row[column], left, top, pitch)
    return surface


def _empty_board(rows: int, columns: int, pitch: int) -> pygame.Surface:
    board = pygame.Surface((columns * pitch, rows * pitch))
    board.fill(_WOOD)
    first, bottom, right = pitch // 2, (rows - 1) * pitch + 1, (columns - 1) * pitch + 1
    for row in range(rows):
        board.fill(_LINE, (first, first + row * pitch, right, 1))
    for column in range(columns):
        board.fill(_LINE, (first + column * pitch, first, 1, bottom))
    if min(rows, columns) >= 9 and pitch >= 12:
        stars = min(max_handicap(Box((rows, columns))), 9 if min(rows, columns) >= 15 else 5)
        for row, column in handicap_points(Box((rows, columns)), stars):
            centre = first + column * pitch, first + row * pitch
            pygame.draw.aacircle(board, _LINE, centre, max(pitch // 12, 2))
    return board


def _sprites(pitch: int) -> dict[object, pygame.Surface]:
    """Stones by cell value, drawn large and scaled down for smooth edges."""
    large, sprites = max(2 * pitch, 128), dict[object, pygame.Surface]()
    centre = large / 2, large / 2
    for (color, fill), weight in itertools.product(_STONES.items(), (1, _LATEST)):
        sprite = pygame.Surface((large, large), pygame.SRCALPHA)
        pygame.draw.circle(sprite, _LINE, centre, 0.48 * large)
        pygame.draw.circle(sprite, fill, centre, 0.465 * large)
        if weight == _LATEST:
            pygame.draw.circle(sprite, _STONES[-color], centre, 0.24 * large, large // 20)
        sprites[color * weight] = pygame.transform.smoothscale(sprite, (pitch, pitch))
    return sprites


def _label(surface: pygame.Surface, tile: Tile, left: int, top: int, pitch: int) -> None:
    # The default font's letters are about 0.45 of its size wide.
    fitting = tile.cells.shape[1] * pitch / (0.45 * max(len(tile.label), 1))
    size = int(min(fitting, (_LABEL_ROOM + _GAP / 2) * pitch, 28))
    if tile.label and size >= _LEAST_LABEL_PIXELS:
        pygame.font.init()
        text = pygame.font.Font(None, size).render(tile.label, True, _LABEL)
        surface.blit(text, (left, top - text.get_height() - 1))


def to_array(surface: pygame.Surface) -> NDArray[np.uint8]:
    return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1), np.uint8)


class Window:
    """One environment's own window. Once a person closes it, the episode runs on unseen."""

    def __init__(self) -> None:
        pygame.display.init()
        self._window: pygame.Window | None = pygame.Window("Go")
        self._clock = pygame.time.Clock()

    def show(self, surface: pygame.Surface, frames_a_second: float) -> None:
        for event in pygame.event.get(pygame.WINDOWCLOSE):
            if event.window is self._window:
                self.close()
            elif event.window:
                pygame.event.post(event)  # for the environment that owns it
        if self._window:
            self._window.size = surface.get_size()
            self._window.get_surface().blit(surface, (0, 0))
            self._window.flip()
            self._clock.tick(frames_a_second)

    def close(self) -> None:
        if self._window:
            self._window.destroy()
            self._window = None
