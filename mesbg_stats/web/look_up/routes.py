"""The addresses of the look-up. A page and the API show the same facts."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from ...support.words import fold
from ..server.routes import Refused, query_of, result_of, shell
from . import answers
from .index import KINDS, SHELVES, link_to

router = APIRouter()


@router.get("/api/look-up")
async def search_as_json(request: Request) -> Response:
    return JSONResponse(await result_of(request, answers.search, query_of(request)))


@router.get("/api/look-up/{kind}")
async def page_as_json(request: Request, kind: str) -> Response:
    return JSONResponse(await result_of(request, answers.page, kind, query_of(request)))


@router.get("/look-up")
async def search(request: Request) -> Response:
    facts = await result_of(request, answers.search, query_of(request))
    return shell(request, "look_up/search", it=facts, kinds=KINDS, link_to=link_to)


@router.get("/look-up/{kind}")
async def page(request: Request, kind: str) -> Response:
    """A name that is not known gets the search for it, which offers the near misses and the import."""
    typed = query_of(request)
    try:
        facts = await result_of(request, answers.page, kind, typed)
    except Refused as refusal:
        name = typed.pop("name", [""])
        if refusal.failure.status != 400 or kind not in KINDS or not fold(name[-1]):
            raise
        facts = await result_of(request, answers.search, typed | {"search": name})
        return shell(request, "look_up/search", 404, it=facts, kinds=KINDS, link_to=link_to, missing=name[-1])
    template = "rule" if facts["kind"] in SHELVES else facts["kind"].replace("-", "_")
    return shell(request, f"look_up/{template}", it=facts, link_to=link_to)
