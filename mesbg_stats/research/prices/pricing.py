"""Weigh pairs of lists against the field, and set out what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...battles.setup.field import Field
from ...battles.setup.forces import Force
from ...questions.asking import readings_of
from ...questions.findings import Column, Findings, Plot, Row
from ...questions.parameters import DEFAULT_SEED
from ...rulebook.profile import Profile
from ...support.progress import progress
from ...support.words import counted, listing
from ..drafts.draft import Draft
from ..field.arena import Arena
from ..field.opponents import opposition_of
from ..field.scales import SCORE, Scales, drawn_in_order
from ..improve.candidate import Candidate
from ..improve.wording import change_in_words, why_it_helps
from ..study import Study
from .hosts import Host
from .pairs import Pair
from .table import CHANGE, CHARTED_GAIN, GAIN, INTERVAL


class Alteration(NamedTuple):
    """Parts that a player wrote after a unit's name and that no list can buy, such as a higher Fight."""

    unit: Profile
    parts: Sequence[str]

    def applied(self, study: Study, force: Force) -> Force:
        troops = (
            each._replace(model=study.model(each.model, *self.parts)) if each.model.profile is self.unit else each
            for each in force.troops
        )
        return replace(force, troops=tuple(troops))


def scales_for(study: Study, host: Host, force: Force, battles: int) -> tuple[Scales, list[str]]:
    """As much of the field as so many battles can meet, and what must be said of that field."""
    opposition = opposition_of(None, (), host.points, study.edition)
    arena = Arena(force, opposition.opponents, Field(), study.options.get("seed", DEFAULT_SEED), study.executor)
    arena.terms = arena.terms._replace(readings=readings_of(study.options))
    scales = Scales(arena, drawn_in_order(arena))
    scales.thin_out(battles)
    return scales, list(opposition.warnings)


def priced(
    study: Study, host: Host, pairs: Mapping[str, Pair], battles: int, alteration: Alteration | None = None
) -> Findings:
    """A row for each pair, the greatest gain first. There must be at least one."""

    def force_of(draft: Draft) -> Force:
        force = Candidate(draft, host.name).force
        return alteration.applied(study, force) if alteration else force

    forces = {draft: force_of(draft) for pair in pairs.values() for draft in pair}
    lists = list(dict.fromkeys(forces.values()))
    scales, warnings = scales_for(study, host, lists[0], battles)
    arena = scales.arena
    each_plays = len(scales.judges) * scales.battles_a_judge(battles)
    with progress("Playing the field") as report:
        arena.on_battles = lambda: report(arena.battles / (len(lists) * each_plays))
        scales.weigh(lists, battles)
    rows = [
        {"name": name, "change": change_in_words(pair.lacking, pair.having)}
        | {"instead": change_in_words(pair.having, pair.lacking)}
        | figures(scales, forces[pair.having], forces[pair.lacking])
        for name, pair in pairs.items()
    ]
    not_modelled, more = arena.rules_left_out(lists, in_full=False)
    battles_each = counted(each_plays, "battle")
    sample = f"{battles_each} for each list, against {counted(len(scales.judges), 'opponent')}"
    how = (
        f"A gain is what a change adds to the score of {host.called}, in percentage points, with the points kept "
        f"level. {SCORE} Each list plays {battles_each} against {listing(scales.names)}, at "
        f"{host.points} points. An interval allows for the dice, and not for which of the field's lists were met."
    )
    return Findings(
        title="",
        subtitle=f"In {host.called}, against the field",
        rows=sorted(rows, key=lambda row: -row["gain"]),
        columns=[Column("name", ""), GAIN, INTERVAL, CHANGE],
        basis=f"{study.edition} rules. {arena.setting}. {sample}; seed {arena.seed}.",
        notes=[how, *more],
        not_modelled=list(not_modelled),
        plot=Plot(CHARTED_GAIN, ("name",), interval=True),
        warnings=warnings,
        plays={"by eye"},
        runs=scales.runs,
    )


def figures(scales: Scales, having: Force, lacking: Force) -> Row:
    gain = scales.gain(having, lacking)
    why = why_it_helps(scales.outcomes[having], scales.outcomes[lacking], scales.weights) if gain.is_clear else ""
    return {
        "gain": gain.mean,
        "low": gain.low,
        "high": gain.high,
        "interval": gain.interval,
        "pays": gain.is_clear,
        "harms": gain.high < 0,
        "score": scales.score(having),
        "score_without": scales.score(lacking),
        "why": why,
    }
