"""The OpenAPI description of the JSON API, from the descriptions of the parameters."""

from importlib.metadata import version
from typing import Any

from ...questions.parameters import Parameter
from ...questions.question import QUESTIONS, Question
from ...questions.report import Report
from ...research.reports import REPORTS
from ..asked import parameters_for
from ..look_up.openapi import look_up_paths

TEXTS = {"type": "array", "items": {"type": "string"}}
SCHEMAS = {
    "Table": {
        "type": "object",
        "required": ["title", "subtitle", "warnings", "rows", "assumptions"],
        "properties": {
            "title": {"type": "string"},
            "subtitle": {"type": "string"},
            "warnings": TEXTS | {"description": "Show these before the figures."},
            "rows": {"type": "array", "items": {"type": "object"}, "description": "Chances run from 0 to 1."},
            "assumptions": TEXTS | {"description": "The stats used, the rules left out, and the method."},
            "explanation": {"type": "string"},
        },
    },
    "Tables": {
        "type": "object",
        "required": ["tables"],
        "properties": {"tables": {"type": "array", "items": {"$ref": "#/components/schemas/Table"}}},
    },
    "Error": {
        "type": "object",
        "required": ["error"],
        "properties": {"error": {"type": "string"}, "parameter": {"type": "string"}},
    },
}
WRITTEN_AS = {
    "model": "Model text.",
    "side": "Model text, with ';' between the models.",
    "army": "The text of an army list, in any format that the army command reads.",
    "force": "The text of an army list, or model text with ';' and counts.",
}


def described(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": {"number": "number", "whole": "integer"}.get(parameter.kind, "string")}
    if parameter.numeric:
        schema |= {"minimum": parameter.least, "maximum": parameter.most}
    if parameter.choices:
        schema["enum"] = list(parameter.choices)
    if parameter.many:
        schema = {"type": "array", "items": schema}
    elif not parameter.required and parameter.default is not None:
        schema["default"] = parameter.default
    unit = "In inches." if parameter.unit == "inches" else ""
    about = " ".join(filter(None, [parameter.help, unit, WRITTEN_AS.get(parameter.kind)]))
    return {
        "name": parameter.name,
        "in": "query",
        "required": parameter.required,
        "description": about,
        "schema": schema,
    }


def response(about: str, *schemas: str) -> dict[str, Any]:
    schema = {"oneOf": [{"$ref": f"#/components/schemas/{name}"} for name in schemas]}
    return {"description": about, "content": {"application/json": {"schema": schema}}}


def description() -> dict[str, Any]:
    every: dict[str, Question | Report] = {**QUESTIONS, **REPORTS}
    paths = {
        f"/api/{name}": {
            "get": {
                "operationId": name,
                "summary": asked.help,
                "tags": [asked.topic],
                "parameters": [described(each) for each in parameters_for(name).values()],
                "responses": {
                    "200": response("What the command prints with --format json.", "Table", "Tables"),
                    "400": response("Bad input, or more work than the server's limits allow.", "Error"),
                    "503": response("The server is too busy.", "Error"),
                },
            }
        }
        for name, asked in every.items()
    }
    about = (
        "Unofficial odds for the Middle-earth Strategy Battle Game. To compare, repeat a question's parameter, "
        "or give a number as a range such as 2..12."
    )
    info = {"title": "mesbg-stats", "version": version("mesbg-stats"), "description": about}
    return {"openapi": "3.1.0", "info": info, "paths": paths | look_up_paths(), "components": {"schemas": SCHEMAS}}
