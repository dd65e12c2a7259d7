"""What is asked of the process that downloads KataGo."""

from typing import NamedTuple


class Order(NamedTuple):
    channel: str
    spec: str
    hashes: dict[str, str]  # of the package, by platform; any other is held to the channel's index
    as_of: str  # nothing published later is taken, which pins the libraries too
    cache: str
    draft: str
    folder: str  # what the draft will be renamed to
