"""Changes to a record that can be taken back, and made again."""

from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from gos_engine.record.kifu import Kifu
from gos_engine.record.tree import Node


class _Assign(NamedTuple):
    target: object
    name: str
    value: object


class _Attach(NamedTuple):
    node: Node
    place: int | None


class _Detach(NamedTuple):
    node: Node


_Step = _Assign | _Attach | _Detach


@dataclass(eq=False)
class Edit:
    """Each step takes effect at once, and leaves its inverse here."""

    kifu: Kifu
    subject: Node  # where it is made, and so where to look once it is taken back
    focus: Node | None = None  # where to look once it is made, if anywhere
    is_about_game = False  # it changes the information, not what one node shows
    _inverse: list[_Step] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self._inverse

    @property
    def reshapes(self) -> bool:
        return any(not isinstance(step, _Assign) for step in self._inverse)

    @property
    def typed_at(self) -> Node | None:
        """The node whose comment it sets, if that is all that it does."""
        step = self._inverse[0] if len(self._inverse) == 1 else None
        if isinstance(step, _Assign) and step.name == "comment" and isinstance(step.target, Node):
            return step.target
        return None

    def assigned(self) -> set[str]:
        """The names of the attributes that it sets, on whatever object."""
        return {step.name for step in self._inverse if isinstance(step, _Assign)}

    def revised(self) -> set[Node]:
        """The nodes that have changed, or whose siblings have."""
        nodes: set[Node] = set()
        for step in self._inverse:
            if isinstance(step, _Assign):
                if isinstance(node := step.target, Node):
                    nodes.update([node] if node.parent else node.children)  # see `annotated`
            elif step.node.parent:
                nodes.update(step.node.parent.children)
        return nodes

    def assign(self, target: object, name: str, value: object) -> None:
        if getattr(target, name) != value:
            self._take(_Assign(target, name, value))

    def attach(self, node: Node, place: int | None = None) -> None:
        self._take(_Attach(node, place))

    def detach(self, node: Node) -> None:
        self._take(_Detach(node))

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        for step in node.lineage():
            if step.parent and step.parent.children[0] is not step:
                self.detach(step)
                self.attach(step, 0)

    def reverse(self) -> None:
        """Take it back, or after that make it again."""
        steps, self._inverse = self._inverse, []
        for step in reversed(steps):
            self._take(step)

    def _take(self, step: _Step) -> None:
        inverse: _Step
        match step:
            case _Assign(target, name, value):
                inverse = _Assign(target, name, getattr(target, name))
                setattr(target, name, value)
            case _Attach(node, place):
                self.kifu.attach(node, place)
                inverse = _Detach(node)
            case _Detach(node):
                inverse = _Attach(node, self.kifu.detach(node))
            case _:
                assert_never(step)
        self._inverse.append(inverse)


class Edits:
    """The edits that can be undone and redone. `serial` counts the new ones."""

    def __init__(self) -> None:
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self.serial = 0
        self._typing_at: Node | None = None

    def add(self, edit: Edit) -> None:
        """A comment that is typed letter by letter makes one edit."""
        if edit.typed_at and edit.typed_at is self._typing_at:
            return  # the first letter's edit leads back to the old comment
        self.done.append(edit)
        self.undone.clear()
        self.serial += 1
        self._typing_at = edit.typed_at

    def seal(self) -> None:
        """Let nothing join the latest edit, as when it has been written."""
        self._typing_at = None

    def clear(self) -> None:
        self.done, self.undone, self._typing_at = [], [], None

    def undo(self) -> Edit:
        return self._turn(self.done, self.undone)

    def redo(self) -> Edit:
        return self._turn(self.undone, self.done)

    def _turn(self, source: list[Edit], target: list[Edit]) -> Edit:
        self.seal()
        target.append(source.pop())
        target[-1].reverse()
        return target[-1]
