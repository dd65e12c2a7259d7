"""A guest's connection, by another WebSocket library than the server's."""

import itertools
import json
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.server.client import Client

FRIEND = {"who": "friend"}


def socket_of(link, **options):
    return connect(f"ws://{urlsplit(link).netloc}/socket", proxy=None, max_queue=None, **options)


class Visitor(Client):
    """`heard` has all that it was ever sent."""

    def __init__(self, link, *, enter=True):
        self._ids, self.game, self.asked, self.heard = itertools.count(), None, [], []
        self.socket = socket_of(link).__enter__()
        if enter:
            self.entered = self.call("enter", key=urlsplit(link).fragment)

    def __exit__(self, *_):
        self.socket.close()

    def write_body(self, body):
        self.socket.send(body.decode())

    def read_body(self):
        self.heard.append(self.socket.recv(60))
        return self.heard[-1]

    @property
    def company(self):
        return self.status["company"]

    def dismissal(self):
        self.until(lambda: self.asked)
        return self.asked[0]["params"]["code"]

    def everything(self):
        return " ".join(json.dumps(json.loads(it), ensure_ascii=False) for it in self.heard)


def links(host):
    return {it["place"]: it["url"] for it in host.act("links")["links"]}


def introduce(host, folder, window="one", **more):
    host.call("introduce", folder=str(folder), window=window, **{"listen": "127.0.0.1:0", **more})
