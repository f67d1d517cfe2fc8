"""Serve the built site to this computer alone. Each site has a copy, which serves its folder."""

import argparse
import os
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

PORT = 8000  # a browser saves work by address, so the port does not change by itself
# Python would ask the system, and Windows may say that a script is plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
}


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return TYPES.get(Path(path).suffix, "application/octet-stream")

    def send_head(self) -> BinaryIO | None:
        """Always send the file, as a browser's copy may have the type that another server gave."""
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *arguments: object) -> None:
        """Say nothing, so that the address stays in sight."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # where it would share a port that is in use

    def handle_error(self, *arguments: Any) -> None:
        """A browser may hang up in the middle of a file, as it does on Stop."""
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*arguments)


def serve(folder: Path, port: int) -> None:
    if not (folder / "index.html").is_file():
        sys.exit(f"There is no site in {folder}. Build it first, or name its folder.")
    try:
        server = Server(("127.0.0.1", port), partial(Handler, directory=folder))
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used ({error}). Choose another, as in --port 8001.")
    with server, suppress(KeyboardInterrupt):
        print(f"Open http://localhost:{server.server_port}/ in a browser.", flush=True)
        print("Press Ctrl+C to stop.", flush=True)
        server.serve_forever()


def main(arguments: list[str], site: Path = Path("site")) -> None:
    parser = argparse.ArgumentParser(description="Serve the site to this computer alone.")
    parser.add_argument("folder", type=Path, nargs="?", default=site, help="default: %(default)s")
    parser.add_argument("--port", type=int, default=PORT, help="default: %(default)s")
    given = parser.parse_args(arguments)
    serve(given.folder.expanduser().resolve(), given.port)


if __name__ == "__main__":
    main(sys.argv[1:], Path(__file__).parent)
