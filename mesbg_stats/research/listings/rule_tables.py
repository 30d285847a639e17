"""Tables of the rulebook: its rules, or one unit's, each with its standing."""

from ...models.catalogue import catalogue_for
from ...models.model_text import parse_model
from ...questions.findings import Column, Findings, Row
from ...rulebook.editions import edition_named
from ...rulebook.parts import Kind, Part
from ...rulebook.standing import LEFT_OUT, NO_BEARING, missing, questions_changed, standing_of
from ...support import limits
from ...support.words import fold, one_of, unknown

KINDS = tuple(kind.value for kind in Kind)
COLUMNS = [Column("rule", "Rule"), Column("summary", "What it does"), Column("standing", "Standing")]
BASIS = "A result names whatever is not modelled and could change it."


def rule_row(part: Part, name: str = "") -> Row:
    standing = standing_of(part)
    reason = part.no_bearing if standing == NO_BEARING else "; ".join(missing(part))
    return {
        "rule": name or str(part),
        "summary": part.summary,
        "questions": ", ".join(questions_changed(part)) or "none",
        "kind": part.kind.value,
        "standing": standing,
        "reason": reason,
    }


def unknown_row(name: str, kind: str = "") -> Row:
    reason = "the rulebook has no entry for its text"
    return {"rule": name, "summary": "", "questions": "none", "kind": kind, "standing": LEFT_OUT, "reason": reason}


def shown(rows: list[Row]) -> list[Column]:
    return [*COLUMNS, *[Column("reason", "Why, or what is left out")] * any(row["reason"] for row in rows)]


def rule_list(search: str = "", edition: str = "2024", kind: str | None = None) -> Findings:
    """The common special rules and the player's own or, given a search or a kind, all that match."""
    book, key = catalogue_for(edition_named(edition)).rules, fold(limits.text("A search", search))
    wanted = one_of("kind of rule", kind, KINDS) if kind else "" if key else Kind.RULE.value
    entries = [each for each in book.entries() if wanted in ("", each.kind or Kind.RULE.value)]
    if not key and not kind:
        entries = [each for each in entries if each.common or each in book.house]
    found = [each for each in entries if any(key in fold(name) for name in (*each.names, *each.armies))]
    if not found:
        raise unknown(wanted or "rule", search, (each.names[0] for each in entries))
    rows = sorted((rule_row(book.part_of(each), each.names[0]) for each in found), key=lambda row: fold(row["rule"]))
    more = ["For units' own rules, search by name or use --unit. --kind lists wargear, situations and the rest."]
    columns = [*shown(rows), Column("questions", "Questions that it can change")]
    title = "Rules" if key or kind else "Special rules"
    return Findings(title, "", rows, columns, f"{book.edition.name} edition. {BASIS}", more * (not key and not kind))


def unit_rules(unit: str, edition: str = "2024") -> Findings:
    """A model's rules, notable wargear and magical powers."""
    model = parse_model(unit, edition)
    book = catalogue_for(model.edition).rules
    notable = (
        part
        for part in model.all_parts
        if part.kind in (Kind.RULE, Kind.ARMY_BONUS) or (part.kind is Kind.WARGEAR and part.summary)
    )
    rows = [*map(rule_row, notable), *map(unknown_row, model.without_entries)]
    for power in model.powers:
        entry, name = book.known(power.name, Kind.POWER), f"{power.name} {power.casting}+"
        rows.append(rule_row(entry, name) if entry else unknown_row(name, Kind.POWER.value))
    notes = list(model.notes) if rows else [f"{model.name} has no special rules."]
    return Findings(
        f"The rules of {model}", model.stat_line, rows, shown(rows), f"{model.edition.name} edition. {BASIS}", notes
    )
