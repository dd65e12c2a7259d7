"""A real `gos serve` process, and a client's copy of one game."""

import contextlib
import itertools
import json
import queue
import subprocess
import sys
import threading

import pytest


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(problem["message"])
        self.code, self.details = problem["code"], problem["details"]


def code_of(request, *arguments, **params):
    with pytest.raises(Refused) as raised:
        request(*arguments, **params)
    return raised.value.code


class Client:
    def __init__(self, prelude=""):
        program = f"{prelude}\nfrom gos_engine.cli import main\nmain()"
        self.process = subprocess.Popen(
            [sys.executable, "-c", program, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        # Always read, as by an editor. A full pipe would stop the engine, and Windows' hold 4 kB.
        self._bodies = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read_all, daemon=True)
        self._reader.start()
        self._ids = itertools.count()
        self.game = None
        self.asked = []  # the engine's own requests and other notifications, unanswered

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError):  # it was killed with a request unsent
            self.process.stdin.close()
        self.process.wait()
        self._reader.join()

    def write(self, **message):
        self.write_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def write_body(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read_body(self):
        if (body := self._bodies.get()) is None:
            self._bodies.put(None)
            raise EOFError
        return body

    def read(self):
        message = json.loads(self.read_body())
        if message.get("method") == "gos/changed":
            self._apply(message["params"])
        elif message.get("method") == "gos/replaced":
            self._adopt(message["params"])
        elif "method" in message:
            self.asked.append(message)
        return message

    def _read_all(self):
        try:
            with contextlib.suppress(EOFError), self.process.stdout as stream:
                while headers := list(self._headers()):
                    self._bodies.put(stream.read(int(headers[0].partition(b":")[2])))
        finally:
            self._bodies.put(None)

    def _headers(self):
        while (line := self.process.stdout.readline()) != b"\r\n":
            if not line:
                raise EOFError
            yield line

    def send(self, method, **params):
        request = next(self._ids)
        self.write(id=request, method=f"gos/{method}", params=params)
        return request

    def reply(self, request):
        while "method" in (message := self.read()) or message["id"] != request:
            pass
        if "error" in message:
            raise Refused(message["error"]["data"])
        if "stones" in message["result"] and "rows" in message["result"]:
            self._adopt(message["result"])
        return message["result"]

    def call(self, method, **params):
        return self.reply(self.send(method, **params))

    def act(self, method, **params):
        """A request about the game, as it was last seen."""
        return self.call(method, **{"game": self.game, "revision": self.revision, **params})

    def create(self, parent, name="Game", dimension=2, size=9, **more):
        self.call("create", parent=str(parent), name=name, dimension=dimension, size=size, **more)
        return parent / name

    def play(self, *points):
        for point in points:
            self.act("pass") if point is None else self.act("play", point=point)

    def until(self, condition):
        while not condition():
            self.read()

    @property
    def points(self):
        return [row["point"] and tuple(row["point"]) for row in self.rows]

    def _adopt(self, snapshot):
        self.game, self.revision = snapshot["game"], snapshot["revision"]
        self.rows, self.status = snapshot["rows"], snapshot["status"]
        self.stones = {tuple(point): color for point, color in snapshot["stones"]}

    def _apply(self, change):
        if change["game"] != self.game or change["revision"] != self.revision + 1:
            return  # a snapshot is on its way
        self.revision, self.status = change["revision"], change["status"]
        self.rows[change["kept"] :] = change["rows"]
        for index, row in change["revised"]:
            self.rows[index] = row
        for point in change["removed"]:
            self.stones.pop(tuple(point), None)
        self.stones |= {tuple(point): color for point, color in change["added"]}
