"""Find where a source's syntax went wrong. After a missing brace, quote or end tag, Jinja notices only further on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from jinja2 import Environment, TemplateSyntaxError

CLOSERS = {"variable_begin": "}}", "block_begin": "%}"}
BLOCKS = ("if", "for", "macro", "call", "filter", "with", "set")
OPENER = re.compile(r"\{[{%]")
QUOTE = 'A quotation mark is missing, or there is one too many. Write inches without theirs: 6, and not 6".'


class Slip(NamedTuple):
    line: int
    cause: str


@dataclass
class Tag:
    line: int
    closer: str
    start: int  # in the source, just after its opening braces
    end: int = 0  # of all that Jinja took to be in it
    closed: bool = False
    tokens: list[tuple[int, str, str]] = field(default_factory=list)  # each one's line, kind and text

    @property
    def words(self) -> list[str]:
        return [text for _, kind, text in self.tokens if kind != "whitespace"]


def tags_in(source: str) -> list[Tag]:
    """The tags as Jinja reads them, up to any character that it cannot."""
    tags: list[Tag] = []
    offset = 0
    with suppress(TemplateSyntaxError):
        for line, kind, text in Environment().lex(source):
            offset = source.find(text, offset) + len(text)
            if kind in CLOSERS:
                tags.append(Tag(line, CLOSERS[kind], start=offset, end=offset))
            elif tags and not tags[-1].closed:
                tags[-1].closed = kind in ("variable_end", "block_end")
                tags[-1].tokens.append((line, kind, text))
                tags[-1].end = offset
    return tags


def slips_in(tag: Tag, source: str) -> Iterator[Slip]:
    unclosed = Slip(tag.line, f"Something that opens with braces on this line is not closed with {tag.closer}.")
    closed_at = source.find(tag.closer, tag.start)
    opener = OPENER.search(source, tag.start)
    if closed_at < 0 or (opener and opener.start() < closed_at):
        yield unclosed
    for line, kind, text in tag.tokens:
        if kind == "string" and tag.closer in text:
            yield Slip(line, QUOTE)
    if not tag.closed and source.startswith(('"', "'"), tag.end):
        yield Slip(source.count("\n", 0, tag.end) + 1, QUOTE)


def unclosed_block(tags: list[Tag]) -> Slip | None:
    opened: list[Tag] = []
    for tag in tags:
        name = tag.words[0] if tag.closer == "%}" and tag.words else ""
        names = [each.words[0] for each in opened]
        if name in BLOCKS and not (name == "set" and "=" in tag.words):
            opened.append(tag)
        elif name.startswith("end"):
            if name.removeprefix("end") not in names:
                return None  # the end tag itself is the slip
            if name.removeprefix("end") != names[-1]:
                break
            opened.pop()
    if not opened:
        return None
    name = opened[-1].words[0]
    return Slip(opened[-1].line, f"This {{% {name} %}} has no {{% end{name} %}}.")


def slip_behind(error: TemplateSyntaxError, source: str) -> Slip | None:
    """The slip that led to an error, if it is one of those that Jinja would lay at the wrong door."""
    source = re.sub(r"\r\n?", "\n", source)
    tags = tags_in(source)
    if re.search(r"end of template\. Jinja was looking|unknown tag 'end", error.message or ""):
        return unclosed_block(tags)
    reached = [tag for tag in tags if tag.line <= error.lineno]
    suspects = [tag for tag in reached if source.count("\n", 0, tag.end) + 1 >= error.lineno or not tag.closed]
    return next((slip for tag in suspects for slip in slips_in(tag, source)), None)
