"""What the editor asks. Places are counted as the language service counts them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from rulesdsl.editing.shelf import Shelf
from rulesdsl.errors import RulesError
from rulesdsl.loading.choice import choose
from rulesdsl.syntax.formatter import format_rules
from rulesdsl.syntax.keywords import highlighted_words
from rulesdsl.syntax.phrases import quote
from rulesdsl.workspace.language import LanguageService, Point, Problem
from rulesdsl.workspace.screens.request import Json, Request

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_LAYER_LINE = re.compile(r'(?m)^([ \t]*layer +[^\s"]+)( +("(\\.|[^"\\\n])*"|“[^”\n]*”))?')
# All that a hover may be drawn with. Anything else, such as a link, is just its words.
_TAGS = "p em strong ul ol li table thead tbody tr th td".split()


def _service(request: Request) -> LanguageService:
    return LanguageService(request.folder, request.drafts, request.kept.shared(Shelf, Shelf))


def start(request: Request) -> Json:
    name, text = request.workspace.start_house_rule(request.rules, request["chart"])
    return {"name": name, "text": text}


def tidy(request: Request) -> Json:
    return {"text": format_rules(request["text"], name=request["name"])}


def retitled(request: Request) -> Json:
    title = quote(" ".join(request["title"].split()))
    return {"text": _LAYER_LINE.sub(lambda found: f"{found[1]} {title}", request["text"], count=1)}


def _problems(request: Request, found: Iterable[Problem]) -> list[Json]:
    return [
        {
            "extent": each.extent,
            "severity": each.severity,
            "message": request.folder.shorten(each.message),
            "fixes": [{"title": fix.title, **fix.rewrite._asdict()} for fix in each.fixes],
        }
        for each in found
    ]


def problems(request: Request) -> Json:
    """Those that need no proof."""
    *_, found = _service(request).first_problems(request["name"])
    return {"problems": _problems(request, found), "keywords": highlighted_words()}


def proof(request: Request) -> Json:
    found = _service(request).all_problems(request["name"])
    results = request.workspace.run_tests([request["name"]]).results
    tests = [{"title": each.title, "faults": request.faults(each.failures)} for each in results]
    return {"problems": _problems(request, found), "tests": tests}


def complete(request: Request) -> Json | None:
    found = _service(request).suggestions(request["name"], Point(*request["point"]))
    if not found:
        return None
    items = [e._asdict() | {"also": [a._asdict() for a in e.also]} for e in found.items]
    return {"items": items, "extent": found.extent, "narrow": found.narrow}


def hover(request: Request) -> Json | None:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    found = _service(request).hover(request["name"], Point(*request["point"]))
    if not found:
        return None
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    tree = SyntaxTreeNode(reader.parse(request.folder.shorten(found.text)))
    return {"parts": list(_parts(tree)), "extent": found.extent}


def _parts(parent: SyntaxTreeNode) -> Iterator[object]:
    """Each is text, or a tag followed by its own parts."""
    for node in parent.children:
        if node.type in ("fence", "code_block", "code_inline"):
            yield ["code" if node.type == "code_inline" else "pre", node.content]
        elif node.tag in _TAGS:
            yield [node.tag, *_parts(node)]
        else:
            yield from _parts(node) if node.children else [node.content or " "]


def share(request: Request) -> Json:
    """The texts that a proposal has to carry: the file's own, and those of drafts that it uses."""
    name, used = request["name"], list[str]()
    with suppress(RulesError):
        documents = choose(request.library, request.folder.path(name)).all_documents
        used = [request.folder.name_of(each.source.path) for each in documents]
    texts = {each: request.drafts[each] for each in used if each in request.drafts}
    return texts | {name: request["text"]}
