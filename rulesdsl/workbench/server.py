"""The web server: loopback only, and deaf to other sites."""

from __future__ import annotations

import json
import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from rulesdsl import RulesError
from rulesdsl.workbench.actions import Actions, Json
from rulesdsl.workspace.folder import ConfinedFolder
from rulesdsl.workspace.page_parts import highlighted_words, sections_css
from rulesdsl.workspace.screens.bench import QUESTIONS, Progress, Workbench
from rulesdsl.workspace.shared import REQUEST_BYTES, fault, schema, violations
from rulesdsl.workspace.workspace import Workspace

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; frame-src 'self' blob:; frame-ancestors 'none';"
    " base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Abandoned(BaseException):
    """The page has stopped listening."""


def _only_our_own_page() -> None:
    """Host guards against a name that was pointed at this machine, and Origin against other
    pages."""
    port = request.environ["SERVER_PORT"]
    if request.headers.get("Host") not in (f"127.0.0.1:{port}", f"localhost:{port}"):
        abort(403, "the workbench answers only at 127.0.0.1 or localhost")
    ours = f"http://{request.host}"
    if request.headers.get("Origin", ours) != ours:
        abort(403, "the workbench answers only its own page")
    if (
        request.method == "POST"
        and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        abort(403, "the workbench answers only its own page")


def _body(text: str, action: str | None = None) -> Json:
    shape = schema("workbench")
    if action is not None and action not in shape["$defs"]:
        abort(404)
    try:
        body: Json = json.loads(text)
        wrong = next(violations(body, shape | shape["$defs"].get(action, {})), None)
    except (ValueError, RecursionError):
        abort(400, "the request is not JSON")
    if wrong:
        abort(400, wrong.message)
    return body


def create_app(folder: str | os.PathLike[str]) -> Flask:
    confined = ConfinedFolder(os.fspath(folder))
    app, actions, bench = Flask(__name__), Actions(Workspace(confined)), Workbench(confined)
    app.config.update(MAX_CONTENT_LENGTH=REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=REQUEST_BYTES)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(_only_our_own_page)

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(RulesError)
    def refused(error: RulesError) -> tuple[Json, int]:
        status = {"changed": 409, "outside": 403}.get(error.diagnostics[0].code, 422)
        return {"faults": actions.faults(error.diagnostics)}, status

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Json, int]:
        found = fault("request", str(error.description))
        if error.code == 413:
            message = f"this and your unsaved text come to more than {REQUEST_BYTES:,} bytes"
            found = fault("request", message, None, "use a smaller file, or save your text first")
        return {"faults": actions.faults([found])}, error.code or 500

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    # These three, like those under /api, are for programs that embed a chart or the book.

    @app.get("/sections.css")
    def chart_style() -> Response:
        return Response(sections_css(), mimetype="text/css")

    @app.get("/keywords.js")
    def keywords() -> Response:
        module = f"export default {json.dumps(highlighted_words())};"
        return Response(module, mimetype="text/javascript")

    @app.post("/book")
    def book() -> str:
        return actions.book(_body(request.form.get("request", ""), "rules"))

    @app.post("/api/<action>")
    def act(action: str) -> Json | Response:
        if not request.is_json:
            abort(415, "send JSON")
        body = _body(request.get_data(as_text=True), action)
        if action == "season":
            return _streamed(partial(season, body))
        answer: Json = getattr(actions, action)(body)
        return answer

    def season(body: Json, progress: Progress) -> Json:
        try:
            return actions.season(body, progress)
        except RulesError as error:
            return {"faults": actions.faults(error.diagnostics)}

    @app.post("/page/<question>")
    def ask(question: str) -> Response:
        if question not in QUESTIONS:
            abort(404)
        if not request.is_json:
            abort(415, "send JSON")
        body = _body(request.get_data(as_text=True))
        return _streamed(partial(bench.reply, question, body))

    return app


def _streamed(work: Callable[[Progress], Json]) -> Response:
    return Response(_lines(work), mimetype="application/x-ndjson")


def _lines(work: Callable[[Progress], Json]) -> Iterator[str]:
    """A line for each batch of games, if there are any, then one for the result. The games stop if
    the page leaves."""
    lines, left = SimpleQueue[Json | None](), threading.Event()

    def progress(games: int) -> None:
        if left.is_set():
            raise _Abandoned
        lines.put({"played": games})

    def play() -> None:
        try:
            lines.put(work(progress))
        except _Abandoned:
            pass
        finally:
            lines.put(None)

    threading.Thread(target=play, daemon=True).start()
    try:
        yield from (json.dumps(line) + "\n" for line in iter(lines.get, None))
    finally:
        left.set()


def serve(folder: str | os.PathLike[str] = ".", port: int = 0) -> BaseWSGIServer:
    """A server for the workbench on 127.0.0.1, ready to `serve_forever`. Port 0 is any free one."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    try:
        with socket.create_server(("127.0.0.1", port)) as listener:
            bound = listener.getsockname()[1]
            return make_server(
                "127.0.0.1", bound, create_app(folder), threaded=True, fd=listener.fileno()
            )
    except OSError as cause:
        message = f"cannot listen on port {port}: {os.strerror(cause.errno or 0).lower()}"
        raise RulesError.of("port", message, "choose another with --port") from None
