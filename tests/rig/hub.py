"""A model hub on loopback, which answers as huggingface.co does."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self

from rig.polling import POLL_SECONDS

LARGE_FILE = "model.safetensors"


def checksum_of(name: str, content: bytes) -> str:
    if name == LARGE_FILE:
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


class Hub:
    """Serves one folder as the model `name`. A test may change the fields before it is asked."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.files = {file.name: file.read_bytes() for file in folder.iterdir()}
        self.checksums = {file: checksum_of(file, content) for file, content in self.files.items()}
        # Called in the middle of the large file. False breaks the connection.
        self.goes_on: Callable[[], bool] = lambda: True
        self.paths: list[str] = []
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    hub._answer(self)

            do_HEAD = do_GET

            def log_message(self, format: str, *args: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.env = {"HF_ENDPOINT": f"http://127.0.0.1:{self._server.server_port}"}

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[POLL_SECONDS]).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        def begin(status: int, headers: dict[str, str]) -> None:
            request.send_response(status)
            for key, value in headers.items():
                request.send_header(key, value)
            request.end_headers()

        self.paths.append(request.path)
        folder, _, name = request.path.rpartition("/")
        if folder not in (f"/{self.name}/resolve/main", "/storage") or name not in self.files:
            return begin(404, {"Content-Length": "0"})
        tag = f'"{self.checksums[name]}"'
        if name == LARGE_FILE and folder != "/storage":
            return begin(302, {"Location": f"/storage/{name}", "X-Linked-ETag": tag})
        content = self.files[name]
        own_tag = f'"{"0" * 64}"' if name == LARGE_FILE else tag
        begin(200, {"Content-Length": str(len(content)), "ETag": own_tag})
        if request.command == "GET":
            request.wfile.write(content[: len(content) // 2])
            if name != LARGE_FILE or self.goes_on():
                request.wfile.write(content[len(content) // 2 :])
        return None
