"""The `rgb_array` and `human` render modes."""

import itertools

import numpy as np
from numpy.typing import NDArray

from gos_engine.envs.extra import from_the_extra
from gos_engine.pictures.layout import Slice, face, tiles, wrapping
from gos_engine.rules.topology import Topology

with from_the_extra():
    import pygame

_TABLE, _WOOD, _LINE, _LABEL = (42, 38, 34), (220, 176, 98), (84, 60, 26), (232, 226, 214)
_FAINT_LINE, _ECHO_ALPHA = (176, 138, 74), 96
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
        marked[latest] *= _LATEST
    return (_crystal if board.sheet else _box)(board, marked, pixels)


def _crystal(board: Topology, cells: NDArray[np.int8], pixels: int) -> pygame.Surface:
    """The tiling face on, with the lines of each axis in a hue of their own."""
    spots = np.array([(at.real, at.imag) for at in face(board)])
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


def _box(board: Topology, cells: NDArray[np.int8], pixels: int) -> pygame.Surface:
    rows = tiles(board)
    first = rows[0][0]
    height, width = map(len, first.ways)
    gap, above = (_GAP, _LABEL_ROOM) if board.dimension > 2 else (0.0, 0.0)
    across, down = len(rows[0]) * (width + gap) + gap, len(rows) * (height + above + gap) + gap
    down += above * bool(board.wrap)  # for words, since no edge shows that slices wrap
    pitch = max(int(pixels / max(across, down)), _LEAST_PITCH)
    side = max(pixels, int(pitch * max(across, down)))
    surface = pygame.Surface((side, side))
    surface.fill(_TABLE if board.dimension != 2 or height != width else _WOOD)
    empty, sprites, echoes = _empty_board(first, pitch), _sprites(pitch), _sprites(pitch)
    for sprite in echoes.values():
        sprite.set_alpha(_ECHO_ALPHA)
    offsets = np.array(list(map(board.index, first.spots.values())))
    spots = [(*_pixel(first, at, pitch), first.is_echo(at)) for at in first.spots]
    for row_number, row in enumerate(rows):
        top = int((side - down * pitch) / 2 + (row_number + 1) * (gap + above) * pitch)
        top += row_number * height * pitch
        for column, tile in enumerate(row):
            left = int((side - across * pitch) / 2 + (gap + column * (width + gap)) * pitch)
            surface.blit(empty, (left, top))
            colors = cells[offsets + board.index(tile.corner)]
            for spot in np.flatnonzero(colors).tolist():
                x, y, is_echo = spots[spot]
                surface.blit((echoes if is_echo else sprites)[colors[spot]], (left + x, top + y))
            _label(surface, tile.label(" "), (left, top), width, pitch)
    foot = int((side - across * pitch) / 2 + gap * pitch), int((side + down * pitch) / 2)
    _label(surface, wrapping(board) if above else "", foot, across, pitch)
    return surface


def _pixel(tile: Slice, place: complex, pitch: int, inset: int = 0) -> tuple[int, int]:
    at = (place - complex(tile.ways[1].start, tile.ways[0].start)) * pitch
    return int(at.real) + inset, int(at.imag) + inset


def _empty_board(tile: Slice, pitch: int) -> pygame.Surface:
    rows, columns = map(len, tile.ways)
    board = pygame.Surface((columns * pitch, rows * pitch))
    board.fill(_WOOD)
    board.set_at(_pixel(tile, 0, pitch, pitch // 2), _LINE)  # a lone point has no line
    for line in sorted(tile.lines(), key=lambda line: line[2] != "faint"):
        start, end = (_pixel(tile, at, pitch, pitch // 2) for at in line[:2])
        pygame.draw.line(board, _FAINT_LINE if line[2] == "faint" else _LINE, start, end)
    for star in tile.stars() if min(rows, columns) >= 9 and pitch >= 12 else ():
        centre = _pixel(tile, star, pitch, pitch // 2)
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


def _label(
    surface: pygame.Surface, words: str, foot: tuple[int, int], room: float, pitch: int
) -> None:
    # The default font's letters are about 0.45 of its size wide.
    fitting = room * pitch / (0.45 * max(len(words), 1))
    size = int(min(fitting, (_LABEL_ROOM + _GAP / 2) * pitch, 28))
    if words and size >= _LEAST_LABEL_PIXELS:
        pygame.font.init()
        text = pygame.font.Font(None, size).render(words, True, _LABEL)
        surface.blit(text, (foot[0], foot[1] - text.get_height() - 1))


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
