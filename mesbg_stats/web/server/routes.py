"""Every address of the site, and what answers it."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ...importers.store import imported_files
from ...questions.question import QUESTIONS
from ...research.reports import REPORTS
from ...support import limits
from ...support.errors import BadInput
from ...support.words import unknown
from .. import articles, asked, live, unit_data
from ..answers import battles, replays
from ..downloads import File, Shelf
from ..examples import EXAMPLES
from ..forms import carrying, finder
from ..forms.army_fields import file_as_text
from ..pages import PAGES, Page
from ..rendering import render
from . import api
from .guard import Guard, from_elsewhere
from .settings import Settings
from .worker import Failure, Progress, Task
from .workers import Workers

PATIENCE = 0.4  # seconds for which a page is held back for its answer
TABLES_AND_CHARTS = {"csv": "text/csv", "png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
MEDIA = TABLES_AND_CHARTS | {"txt": "text/plain", "zip": "application/zip"}
REPLAY_POLICY = (
    "sandbox allow-scripts allow-downloads allow-top-navigation-by-user-activation; default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'self'"
)

router = APIRouter()


class Refused(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def settings_of(request: Request) -> Settings:
    return request.app.state.workers.settings  # type: ignore[no-any-return]


def shell(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    public = settings_of(request).public
    pages = {name: page for name, page in PAGES.items() if not (public and page.private)}
    return HTMLResponse(render(template, pages=pages, public=public, path=request.url.path, **values), status)


def work(request: Request, task: Task, *arguments: Any, long: bool = False) -> Any:
    return aclosing(request.app.state.workers.run(task, *arguments, long=long, gone=request.is_disconnected))


async def result_of(request: Request, task: Task, *arguments: Any, long: bool = False) -> Any:
    """The last thing that a task yields."""
    result = Failure(400, "The request was abandoned.")
    async with work(request, task, *arguments, long=long) as messages:
        async for message in messages:
            result = result if isinstance(message, Progress) else message
    if isinstance(result, Failure):
        raise Refused(result)
    return result


async def body_of(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise Refused(Failure(413, f"That is larger than the limit of {most / 10**6:g} MB."))
    return bytes(body)


def query_of(request: Request) -> asked.Typed:
    return asked.read_query(request.scope["query_string"].decode(errors="replace"))


def private(request: Request) -> None:
    if settings_of(request).public:
        raise Refused(Failure(403, "That is turned off on this server, since it is public."))


def page_named(request: Request, name: str) -> Page:
    page = PAGES.get(name.replace("-", "_"))
    if not page:
        raise HTTPException(404)
    if page.private:
        private(request)
    return page


def question_named(name: str) -> str:
    if name.replace("-", "_") not in (*QUESTIONS, *REPORTS):
        raise Refused(Failure(404, str(unknown("question", name, [*QUESTIONS, *REPORTS]))))
    return name.replace("-", "_")


def attachment(name: str, data: bytes) -> Response:
    media_type = MEDIA.get(name.rpartition(".")[2], "application/octet-stream")
    disposition = f"attachment; filename*=utf-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


async def form_of(request: Request) -> asked.Typed:
    body = await body_of(request, settings_of(request).request_bytes)
    return asked.read_query(body.decode(errors="replace"))


@router.get("/")
async def home(request: Request) -> Response:
    return shell(request, "home", examples=EXAMPLES, imported=imported_files())


@router.get("/api")
async def api_page(request: Request) -> Response:
    return shell(request, "api", paths=api.description()["paths"])


@router.get("/api/{name}")
async def api_answer(request: Request, name: str) -> Response:
    data = await result_of(request, asked.download, question_named(name), "json", query_of(request))
    return Response(data, media_type="application/json")


@router.get("/download/{name}.{kind}")
async def download(request: Request, name: str, kind: str) -> Response:
    if kind not in TABLES_AND_CHARTS:
        raise HTTPException(404)
    name = question_named(name)
    data = await result_of(request, asked.download, name, kind, query_of(request))
    return attachment(f"{name}.{kind}", data)


@router.get("/files/{key}/{name}")
async def file_of_an_answer(request: Request, key: str, name: str) -> Response:
    data = request.app.state.shelf.files.get(key)
    if data is None:
        raise Refused(
            Failure(410, "The server no longer has that file. Go back and reload the page, to make it again.")
        )
    return attachment(name, data)


@router.get("/replay")
async def replay(request: Request) -> Response:
    """A replay is a page with a script of its own, so it runs in a sandbox, apart from the rest of the site."""
    typed, headers = query_of(request), {"Content-Security-Policy": REPLAY_POLICY}
    where = typed.pop("open", ["in the page"])[0]
    if where == "saved":
        headers["Content-Disposition"] = 'attachment; filename="replay.html"'

    async def pieces() -> AsyncGenerator[str]:
        async with work(request, replays.page_of, typed, where) as messages:
            async for message in messages:
                if isinstance(message, Failure):
                    raise Refused(message)
                if isinstance(message, str):
                    yield message

    arriving = pieces()
    page = await anext(arriving, "")

    async def whole() -> AsyncIterator[str]:
        yield page
        async with aclosing(arriving):
            try:
                async for piece in arriving:
                    yield piece
            except Refused as refusal:
                yield replays.call("giveUpChances", refusal.failure.message)

    return StreamingResponse(whole(), media_type="text/html", headers=headers | {"X-Accel-Buffering": "no"})


@router.get("/suggest")
async def suggest(request: Request) -> Response:
    return JSONResponse(await result_of(request, finder.suggestions, query_of(request)))


@router.post("/list-text")
async def list_text(request: Request) -> Response:
    return JSONResponse(await result_of(request, file_as_text, await body_of(request, limits.FILE_BYTES)))


@router.get("/articles")
async def article_list(request: Request) -> Response:
    return shell(request, "articles", ours=articles.ours().values())


@router.get("/articles/{name}")
def our_article(request: Request, name: str) -> Response:
    article = articles.ours().get(name.removesuffix(".zip"))
    if not article:
        raise HTTPException(404)
    if name.endswith(".zip"):
        return attachment(name, articles.zipped(article.files()))
    return shell(request, "our_article", article=article)


@router.get("/yours")
async def lists_and_drafts(request: Request) -> Response:
    return shell(request, "yours")


def data_shell(request: Request, outcome: unit_data.Outcome | None) -> Response:
    status = 400 if outcome and outcome.errors else 200
    forgotten = unit_data.forgotten_files()
    return shell(request, "data", status, imported=imported_files(), forgotten=forgotten, outcome=outcome)


@router.get("/data")
async def data_page(request: Request) -> Response:
    return data_shell(request, None)


@router.post("/data/{action}")
async def change_data(request: Request, action: str) -> Response:
    private(request)
    name, body = query_of(request).get("name", [""])[0], await body_of(request, limits.FILE_BYTES)
    tasks: dict[str, tuple[Any, ...]] = {
        "fetch": (unit_data.fetch, settings_of(request).unit_data),
        "upload": (unit_data.upload, name, body),
        "forget": (unit_data.forget, name),
        "restore": (unit_data.restore, name),
    }
    if action not in tasks:
        raise HTTPException(404)
    outcome = await result_of(request, *tasks[action], long=True)
    return data_shell(request, outcome)


async def pieces_of(request: Request, page: Page, form: asked.Typed, only_form: bool) -> AsyncGenerator[dict[str, Any]]:
    """Each piece of a page, as it is ready. The files that it links to go on the shelf."""
    async with work(request, live.pieces_of, page.name, form, only_form) as messages:
        async for message in messages:
            if isinstance(message, File):
                request.app.state.shelf.put(message)
            elif isinstance(message, Failure):
                yield {"region": "failure", "html": render("problem", messages=[message.message], edition="")}
            elif isinstance(message, Progress):
                yield message._asdict()
            else:
                yield message


@router.post("/live/{name}")
async def live_answer(request: Request, name: str) -> Response:
    """A line of JSON for each piece of a page. The last line is an empty object."""
    page = page_named(request, name)
    form = await form_of(request)

    async def lines() -> AsyncIterator[str]:
        async with aclosing(pieces_of(request, page, form, only_form=False)) as pieces:
            async for piece in pieces:
                yield json.dumps(piece) + "\n"
        yield "{}\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})


@router.post("/live/{name}/to/{other}")
async def change_of_tab(request: Request, name: str, other: str) -> Response:
    old = page_named(request, name)
    new = page_named(request, other)
    return JSONResponse(await result_of(request, carrying.carried, old.name, new.name, await form_of(request)))


@router.get("/{name}")
async def whole_page(request: Request, name: str) -> Response:
    """A page with its answer. If that is slow, the page comes without it, and then asks for it."""
    page, form = page_named(request, name), query_of(request)
    waits = form.pop("wait", None)  # for a browser without JavaScript
    only_form = page.private and from_elsewhere(request.headers)  # a link from another site runs no source
    pieces: dict[str, str] = {}
    finished = False
    with suppress(TimeoutError):
        async with (
            asyncio.timeout(None) as patience,
            aclosing(pieces_of(request, page, form, only_form)) as arriving,
        ):
            async for piece in arriving:
                if "html" in piece or "address" in piece:
                    pieces[piece.get("region", "address")] = piece.get("html") or piece.get("address", "")
                if piece.get("region") == "form" and not waits:
                    patience.reschedule(asyncio.get_running_loop().time() + PATIENCE)
        finished = True
    return shell(request, "page", page=page, pieces=pieces, pending=not finished)


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refused):
        failure = error.failure
    elif isinstance(error, HTTPException):
        failure = Failure(error.status_code, "There is no such page." if error.status_code == 404 else error.detail)
    else:
        failure = Failure(400, str(error))
    if request.url.path.startswith(("/api/", "/suggest", "/live/", "/list-text")):
        place = {"parameter": failure.parameter} if failure.parameter else {}
        return JSONResponse({"error": failure.message} | place, failure.status)
    return shell(request, "refusal", failure.status, message=failure.message)


def site(settings: Settings, is_stopping: Callable[[], bool], *routers: APIRouter) -> FastAPI:
    """The other routers come first, since our own takes any address that is left."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.shelf = Shelf()
        app.state.workers = Workers(settings, is_stopping)
        app.state.workers.start()
        if settings.compiles:
            app.state.workers.compile(battles.compile_simulator)
        try:
            yield
        finally:
            app.state.workers.stop()

    app = FastAPI(lifespan=lifespan, docs_url=None, redoc_url=None)  # those two load scripts from other sites
    app.openapi = api.description  # type: ignore[method-assign]
    app.add_middleware(Guard, settings=settings)
    for kind in (Refused, HTTPException, BadInput):
        app.add_exception_handler(kind, refuse)
    app.mount("/static", StaticFiles(directory=Path(__file__).parents[1] / "static"))
    for each in (*routers, router):
        app.include_router(each)
    return app
