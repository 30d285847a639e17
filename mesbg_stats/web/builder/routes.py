"""The addresses of the list builder."""

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from ..examples import SHIPPED
from ..server.routes import form_of, query_of, result_of, shell
from .view import built

router = APIRouter()


@router.get("/builder")
async def page(request: Request) -> Response:
    return shell(request, "builder/page", it=await result_of(request, built, query_of(request)), shipped=SHIPPED)


@router.post("/live/builder")
async def after_taps(request: Request) -> Response:
    return JSONResponse(await result_of(request, built, await form_of(request)))
