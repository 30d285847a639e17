"""The look-up's part of the OpenAPI description."""

from typing import Any

from ...rulebook.editions import EDITIONS
from .index import KINDS


def parameter(name: str, about: str, *choices: str, is_required: bool = False) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "string"}
    if choices:
        schema["enum"] = list(choices)
    return {"name": name, "in": "query", "required": is_required, "description": about, "schema": schema}


def operation(name: str, summary: str, *parameters: dict[str, Any]) -> dict[str, Any]:
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    return {
        "get": {
            "operationId": name.replace("-", "_"),
            "summary": summary,
            "tags": ["Look up"],
            "parameters": [*parameters, parameter("edition", "The edition of the rules.", *EDITIONS)],
            "responses": {
                "200": {"description": "What the page shows.", "content": {"application/json": {"schema": {}}}},
                "400": {"description": "Bad input, such as a name that is not known.", "content": error},
            },
        }
    }


def look_up_paths() -> dict[str, Any]:
    search = parameter("search", "Some letters of a name.")
    kind = parameter("kind", "Find only these, and all of them.", *KINDS)
    paths = {"/api/look-up": operation("look_up", "Find units, rules, army lists and scenarios.", search, kind)}
    name = parameter("name", "Its name.", is_required=True)
    for each, plural in KINDS.items():
        summary = f"{plural}: the figures of one, how far it is modelled, and links to its questions."
        paths[f"/api/look-up/{each}"] = operation(f"look_up_{each}", summary, name)
    return paths
