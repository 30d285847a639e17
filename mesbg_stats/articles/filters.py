"""The filters that a source may use: ours, and those of Jinja's that are safe as they are or can be made so."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from jinja2.filters import FILTERS as JINJA

from ..research.yardsticks import in_prose
from ..support import limits
from ..support.errors import BadInput
from ..support.number_formats import percent, rounded
from ..support.words import counted, listing, sentence_case
from .budget import Budget
from .scores import margin_of
from .views import Chance, Rounded, figure, printed

KEPT = """
abs capitalize count d default dictsort first groupby items last length list lower map max min reject rejectattr reverse
select selectattr sort string sum title trim truncate unique upper wordcount
"""
RARE = 0.1
FORMAT_FIELD = re.compile(r"%(?:%|[-+ 0]?\d{0,2}(?:\.\d)?[dfgis])")


def digits_of(digits: Any) -> int:
    return limits.whole("The number of digits", digits, 0, 6)


def round_to(value: Any, precision: int = 0, method: str = "common") -> Rounded:
    digits = digits_of(precision)
    return Rounded(figure(value) if method == "common" else JINJA["round"](figure(value), digits, method), digits)


def one_in(chance: Any) -> str:
    """The nearest fraction that people say: 1 in 36, 3 in 4, or 19 in 20."""
    if figure(chance) <= 0:
        raise BadInput("one_in needs a chance above 0, and this never happens. Use percent.")
    if chance > 1 + 1e-9:
        raise BadInput(f"one_in needs a chance from 0 to 1, not {printed(chance)}.")
    if chance < RARE:
        return f"1 in {rounded(1 / chance, 0)}"
    if 1e-9 < 1 - chance < RARE:
        times = 1 / (1 - chance)
        return f"{rounded(times - 1, 0)} in {rounded(times, 0)}"
    nearest = Fraction(chance).limit_denominator(round(1 / RARE))
    return f"{nearest.numerator} in {nearest.denominator}"


def formatted(pattern: str, *values: Any) -> str:
    if "%" in FORMAT_FIELD.sub("", str(pattern)):
        raise BadInput("format takes only plain fields, such as %s, %d and %.1f, and %% for a per cent sign.")
    return str(pattern) % values


def filters_within(budget: Budget) -> dict[str, Callable[..., Any]]:
    def join(items: Iterable[Any], d: str = "", attribute: str | None = None) -> str:
        texts = [printed(each.get(attribute) if attribute else each) for each in items]
        budget.text(sum(map(len, texts)) + len(texts) * len(str(d)))
        return str(d).join(texts)

    def replace(text: Any, old: str, new: str, count: int = -1) -> str:
        text = printed(text)
        budget.text(len(text) + text.count(old) * len(new))
        return str(text.replace(old, new, count))

    return {name: JINJA[name] for name in KEPT.split()} | {
        "round": round_to,
        "int": lambda value, default=0: JINJA["int"](value if isinstance(value, str) else figure(value), default),
        "float": lambda value, default=0: JINJA["float"](value if isinstance(value, str) else figure(value), default),
        "join": join,
        "replace": replace,
        "format": formatted,
        "percent": lambda chance, digits=0: percent(figure(chance), digits_of(digits)),
        "number": lambda value, digits=1: rounded(figure(value), digits_of(digits)),
        "points": lambda change, digits=0: rounded(abs(figure(change)) * 100, digits_of(digits)),
        "one_in": one_in,
        "margin": margin_of,
        "listing": lambda items, last="and": listing(map(printed, items), last),
        "counted": lambda count, noun: counted(figure(count), noun),
        "in_prose": lambda text: in_prose(printed(text)),
        "chance": lambda value: Chance(figure(value)),
        "sentence": lambda text: sentence_case(printed(text)),
    }
