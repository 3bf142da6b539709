"""The loopback server and the script that both scripted models share."""

import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rig.polling import POLL_SECONDS, wait_until
from rig.script import HttpError, Json, Output, Reply, say

OUTPUT_TOKENS = 10
SCRIPT_EXHAUSTED = "The script has no reply left."


@dataclass(frozen=True)
class Request:
    """One request of the agent loop."""

    body: Json = field(repr=False)
    newest: str  # The text since the model last spoke.
    effort: str | None

    @property
    def text(self) -> str:
        return text_of(self.body)

    @property
    def model(self) -> str:
        return str(self.body["model"])


@dataclass(frozen=True)
class Response:
    status: int
    content_type: str
    text: str


def text_of(value: object) -> str:
    """Every string in a JSON value, decoded, one after another."""
    return "\n".join(_strings_in(value))


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(child)


def json_response(status: int, body: Json) -> Response:
    return Response(status, "application/json", json.dumps(body))


def event_stream(events: Iterable[Json]) -> Response:
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Response(200, "text/event-stream", text)


class ScriptedModel(ABC):
    """Answers each request of the agent loop with the next scripted reply.

    What a host asks on the side (titles, summaries) gets a stock answer, never a scripted one.
    """

    endpoint: str

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.side_requests: list[Json] = []
        self.unused_replies: list[Reply] = []
        # If set, it answers every request in the script's place, those on the side too.
        self.improvise: Callable[[Request], Reply] | None = None
        self._context = 1000
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(
            target=self._server.serve_forever, args=[POLL_SECONDS], daemon=True
        ).start()

    def script(self, *replies: Reply) -> None:
        with self._lock:
            self.unused_replies.extend(replies)

    def wait_for_requests(self, count: int) -> None:
        wait_until(
            lambda: len(self.requests) >= count,
            lambda: f"the model got {len(self.requests)} of {count} requests",
        )

    def close(self) -> None:
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path: str, body: Json) -> Response:
        if path != self.endpoint:
            return json_response(404, {})
        if not self.improvise and (stock := self._side_answer(body)) is not None:
            self.side_requests.append(body)
            return self._encode(body, stock, 2 * OUTPUT_TOKENS)
        reply, context = self._take_reply(self._parse(body))
        self._closed.wait(reply.delay)
        if isinstance(reply.action, HttpError):
            error = {"type": "api_error", "message": "scripted failure"}
            return json_response(reply.action.status, {"type": "error", "error": error})
        return self._encode(body, reply.action, context)

    def _take_reply(self, request: Request) -> tuple[Reply, int]:
        with self._lock:
            self.requests.append(request)
            if self.improvise:
                return self.improvise(request), self._context
            fitting = [reply for reply in self.unused_replies if reply.when in request.newest]
            if not fitting:
                return say(SCRIPT_EXHAUSTED), self._context
            reply = next((reply for reply in fitting if reply.when), fitting[0])
            self.unused_replies.remove(reply)
            self._context = reply.context or self._context
            return reply, self._context

    @abstractmethod
    def _side_answer(self, body: Json) -> Output | None:
        """The stock answer to a side request, or None for a request of the agent loop."""

    @abstractmethod
    def _parse(self, body: Json) -> Request: ...

    @abstractmethod
    def _encode(self, body: Json, output: Output, context: int) -> Response: ...


class _Server(ThreadingHTTPServer):
    def __init__(self, model: ScriptedModel) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.model = model


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.model.answer(self.path.partition("?")[0], body)
        data = response.text.encode()
        with suppress(ConnectionError):  # The host hangs up when a turn is interrupted.
            self.send_response(response.status)
            self.send_header("Content-Type", response.content_type)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the access log out of the output of tests."""
