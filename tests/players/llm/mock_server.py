"""A loopback server that speaks the OpenAI, Anthropic and Gemini wire formats.

    python -m tests.players.llm.mock_server [--key KEY] [--delay SECONDS]

It prints its port on the first line, then one JSON line for each request (`wire`, `model`,
`key_ok`) and `{"closed": true}` when a client gives up on a hanging request. It runs until it is
ended. The address is `http://127.0.0.1:PORT/v1` for OpenAI and the compatible providers, and
`http://127.0.0.1:PORT` for Anthropic and Gemini.

With `--key`, any other key gets a 401 (from Gemini, its 400 API_KEY_INVALID). `--delay` holds
back each completion, so that a thinking status can be seen. The models are:

- `mock-go` picks a candidate, or unaided a random point, and remarks "A solid move."
  ("稳健的一手。" if asked for Chinese). It passes whenever passing is a candidate.
- `mock-slow` hangs until the client closes the connection.
- `mock-babble`, which is not listed, never gives a usable answer.

Any other model gets a 404. In a test, use `with MockServer() as server`: it records `requests`,
and answers with whatever is queued in `script` first.
"""

import argparse
import json
import random
import re
import select
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.players.llm import wire_formats

MODELS = ["mock-go", "mock-slow"]
REMARK, CHINESE_REMARK = "A solid move.", "稳健的一手。"
HANG, DROP = "hang", "drop"


@dataclass
class Seen:
    wire: str
    path: str
    headers: dict
    body: dict

    @property
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-goog-api-key") or self.headers.get("x-api-key") or bearer

    @property
    def model(self):
        in_path = re.search(r"/models/(.+):generateContent", self.path)
        return in_path[1] if in_path else self.body.get("model")

    @property
    def prompt(self):
        if self.wire == "gemini":
            return self.body["contents"][-1]["parts"][0]["text"]
        return self.body.get("input") or self.body["messages"][-1]["content"]


@dataclass
class Response:
    status: int
    body: object  # a string is sent as a web page
    headers: dict = field(default_factory=dict)


def candidates_in(prompt):
    """Each label with its line."""
    return dict(re.findall(r"^([A-H]): (.*)$", prompt, re.M))


def sensible_answer(prompt, system, rng):
    remark = CHINESE_REMARK if "Chinese" in prompt else REMARK
    if offered := candidates_in(prompt):
        passes = [label for label, line in offered.items() if line.startswith("pass")]
        move = rng.choice(passes or list(offered))
    elif sides := re.search(r"The board is ([\dx]+),", system):
        move = ",".join(str(rng.randrange(int(side))) for side in sides[1].split("x"))
    else:
        move = "pass"
    return json.dumps({"move": move, "remark": remark}, ensure_ascii=False)


class MockServer(ThreadingHTTPServer):
    def __init__(self, key=None, delay=0.0, report=lambda event: None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.key, self.delay, self.report = key, delay, report
        self.script = []  # of Response, HANG or DROP
        self.requests = []
        self.hanging, self.client_left, self.stopping = (threading.Event() for _ in range(3))
        self._random = random.Random(1)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def address(self, provider):
        path = "" if provider in ("anthropic", "gemini") else "/v1"
        return f"http://127.0.0.1:{self.server_port}{path}"

    def answer(self, seen, query):
        self.requests.append(seen)
        key_ok = self.key in (None, seen.key)
        self.report({"wire": seen.wire, "model": seen.model, "key_ok": key_ok})
        if self.script:
            return self.script.pop(0)
        if not re.fullmatch(_ROUTES, seen.path):
            return Response(404, "<html>Not found</html>")
        if not key_ok:
            return Response(*wire_formats.bad_key(seen.wire, seen.key))
        if seen.path.endswith("/models"):
            return Response(200, wire_formats.model_list(seen.wire, MODELS, query))
        if seen.model == "mock-slow":
            return HANG
        if seen.model not in ("mock-go", "mock-babble"):
            return Response(*wire_formats.unknown_model(seen.wire, seen.model))
        self.stopping.wait(self.delay)
        text = "What a lovely day it is."
        if seen.model == "mock-go":
            text = sensible_answer(seen.prompt, json.dumps(seen.body), self._random)
        return Response(200, wire_formats.completion(seen.wire, text))


_ROUTES = r"/v1/(models|responses|chat/completions|messages)|/v1beta/models(/.+:generateContent)?"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(self.rfile.read(int(headers.get("content-length", 0))) or "{}")
        wire = "responses" if url.path.endswith("/responses") else "chat"
        if url.path.startswith("/v1beta"):
            wire = "gemini"
        elif "anthropic-version" in headers:
            wire = "messages"
        response = self.server.answer(
            Seen(wire, url.path, headers, body), dict(parse_qsl(url.query))
        )
        if response == HANG:
            self._hang()
        elif response != DROP:
            with suppress(ConnectionError):
                self._send(response)

    do_GET = do_POST

    def _send(self, response):
        is_page = isinstance(response.body, str)
        data = (response.body if is_page else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("content-type", "text/html" if is_page else "application/json")
        self.send_header("content-length", str(len(data)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def _hang(self):
        self.server.hanging.set()
        while not self.server.stopping.is_set():
            # The request has been read whole, so only its end can make the socket readable.
            if select.select([self.connection], [], [], 0.05)[0]:
                self.server.client_left.set()
                self.server.report({"closed": True})
                return

    def log_message(self, *_):
        pass


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--key")
    parser.add_argument("--delay", type=float, default=0.0)
    options = parser.parse_args()
    server = MockServer(
        options.key,
        options.delay,
        lambda event: print(json.dumps(event) + "\n", end="", flush=True),
    )
    print(server.server_port, flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
