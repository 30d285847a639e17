"""A result as one plain sentence and a picture."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from ...models.model import Model
from ...questions.cells import label
from ...questions.findings import Findings
from ...questions.labels import chance_of, in_words, row_label
from ...questions.paired_result import PairedResult
from ...questions.question import QUESTIONS
from ...questions.result import RARE, Result
from ...support import limits
from ...support.number_formats import percent, rounded
from ...support.words import counted, listing, sentence_case
from .pictures import Picture, chance, column

NEGLIGIBLE, MOST_COLUMNS = 1e-9, 13
FEATS = {
    "swim": 'swims a river {width:g}" wide',
    "jump": 'gets over a wall {height:g}" high',
    "leap": 'leaps a gap {width:g}" wide',
    "climb": 'climbs a cliff {height:g}" high',
    "cross": "reaches the end of the route",
    "charge": "charges {other}",
}
MISHAPS = {"drowned": "drowns", "slain": "dies", "stranded": "is stranded"}
SENTENCES = {
    "fall": 'A fall of {height:g}" kills {who} {slain} of the time.',
    "burn": "Within {limit}, {who} burns to death {slain} of the time.",
    "wound": "Having won the duel, {who} slays {other} {slain} of the time.",
    "shoot": "One volley from {who} slays {other} {slain} of the time.",
    "courage": "{who} passes the test {passed} of the time.",
    "cast": "The power takes effect {succeeded} of the time.",
    "thrown_rider": "{who} is knocked flying {knocked_flying} of the time, and dies in {slain} of falls.",
    "sentry": "{who} is alert {alert} of the time.",
    "mount_up": "{who} fails to mount up {failed} of the time.",
    "jump_over": "{who} fails the jump {failed} of the time.",
}
TONES = {
    **dict.fromkeys(("drowned", "b_prevails", "failed", "lost", "knocked_flying", "slain", "distracted"), "theirs"),
    **dict.fromkeys(("both_stand", "unfinished", "survived", "stays", "stops", "rises"), "neither"),
    **dict.fromkeys(("both_slain", "stranded", "resisted", "walks"), "both"),
}
ENDINGS = {
    "unfinished": "Not there in time",
    "leaps": "Leaps into action",
    "rises": "Rises from the dust",
}
ENDINGS_OF = {"charge": {"unfinished": "Does not charge"}}
HARMING = ("wound", "shoot")  # where a death is what the player hopes for


def bold(figure: str, tone: str = "ours") -> Markup:
    return Markup('<strong class="{}">{}</strong>').format(tone, figure)


def tone_of(result: Result, event: str) -> str:
    if event == "slain" and result.question in HARMING:
        return "ours"
    return "dark" if event == "slain" and "drowned" in result.events else TONES.get(event, "ours")


def engaged_in(side: Sequence[Model]) -> list[Model]:
    """Each model that can be struck."""
    return [model for model in side if not model.has("supporting") for _ in range(model.count)]


def of_several_combats(result: PairedResult, rounds: int) -> Markup:
    """It is seldom that a whole side falls, so the losses are what tells."""
    when = "to the death" if rounds == limits.TURNS else f"of {counted(rounds, 'round')}"
    ours, theirs = result.names
    slays = bold(rounded(result.figures["b_losses"], 2))
    loses = bold(rounded(result.figures["a_losses"], 2), "theirs")
    words = Markup("In {} combats {}, {} slays {} models of {} on average, and loses {}.")
    return words.format(len(result.combats), when, ours, slays, theirs, loses)


def of_a_fight(result: Result, arguments: Mapping[str, Any]) -> Markup:
    (ours, theirs), figures, rounds = result.names, result.figures, arguments["rounds"]
    theirs = f"all of {theirs}" if engaged_in(arguments["b"])[1:] else theirs
    if rounds == 1:
        words = "{} wins the duel {} of the time, slays {} in {} of rounds, and is slain in {}."
        wins, slays, dies = (percent(figures[event]) for event in ("a_wins", "b_slain", "a_slain"))
        return Markup(words).format(sentence_case(ours), bold(wins), theirs, bold(slays), bold(dies, "theirs"))
    when = "Fighting to the death" if rounds == limits.TURNS else f"Within {rounds} rounds"
    prevails, dies = bold(percent(figures["a_prevails"])), bold(percent(figures["a_slain"]), "theirs")
    words = "{}, {} slays {} and lives {} of the time, and is slain {} of the time."
    return Markup(words).format(when, ours, theirs, prevails, dies)


def harm_in_a_fight(result: Result, arguments: Mapping[str, Any]) -> str:
    """The chance to slay says little of a fight that is cut short, if a side has several models or Wounds."""
    if isinstance(result, PairedResult):
        return ""
    engaged = [engaged_in(arguments[side]) for side in "ab"]
    if result.figures["both_stand"] < 0.005 or all(sum(model.wounds for model in side) == 1 for side in engaged):
        return ""
    losses = []
    for letter, name, side in zip("ab", result.names, engaged, strict=True):
        measure, noun = ("losses", "models") if side[1:] else ("wounds", "Wounds")
        losses.append(f"{name} loses {rounded(result.figures[f'{letter}_{measure}'], 2)} {noun}")
    return f"On average, {listing(losses)}."


def cost_of_resisting(result: Result) -> str:
    """A power that is resisted still drains its target, which can be the whole point of casting it."""
    spent = [
        f"{rounded(result.figures[measure], 2)} {store}"
        for measure, store in (("target_will_spent", "Will"), ("target_might_spent", "Might"))
        if result.figures[measure] > NEGLIGIBLE
    ]
    if not spent:
        return ""
    target = sentence_case(result.names[1])
    if result.figures["succeeded"] < NEGLIGIBLE:
        return f"{target} can always resist it, but on average that costs {listing(spent)}."
    return f"{target} spends {listing(spent)} against it, on average."


def of_priority(result: Result, turns: int) -> Markup:
    won = bold(percent(result.figures["won"]))
    if turns == 1:
        return Markup("You win the roll {} of the time.").format(won)
    words = Markup("Over {} turns, you win {} of the rolls on average, and the first of them {} of the time.")
    return words.format(turns, bold(rounded(result.figures["rolls_won"], 2)), won)


def of_a_crossing(result: Result, feat: str, turns: int) -> Markup:
    success = QUESTIONS[result.question].headline
    in_all, at_once = result.figures[success], result.by_turn().iloc[0]
    sentence = Markup("{} {} {} of the time").format(sentence_case(result.names[0]), feat, bold(percent(in_all)))
    if result.figures["unfinished"] > RARE:
        sentence += " in one turn" if turns == 1 else f" within {turns} turns"
    if at_once > NEGLIGIBLE and in_all - at_once > 0.005:
        sentence += Markup(" ({} in the first turn)").format(bold(percent(at_once)))
    mishaps = [
        Markup("{} {}").format(verb, bold(percent(result.figures[event]), "theirs"))
        for event, verb in MISHAPS.items()
        if result.figures[event] > NEGLIGIBLE
    ]
    return sentence + (Markup(", and {} of the time.").format(Markup(listing(mishaps, "or"))) if mishaps else ".")


def sentence_of(result: Result, arguments: Mapping[str, Any]) -> Markup:
    name, figures = result.question, result.figures
    who, other, *_ = *result.names, "", ""
    if name == "shoot" and len(shooters := arguments["shooter"]) == 1 and shooters[0].count > 1:
        who = f"{shooters[0].count}× {shooters[0].name.removeprefix(f'{shooters[0].count}x ')}"
    if name == "fight" and isinstance(result, PairedResult):
        return of_several_combats(result, arguments["rounds"])
    if name == "fight":
        return of_a_fight(result, arguments)
    if name == "priority":
        return of_priority(result, arguments["turns"])
    if name in FEATS:
        return of_a_crossing(result, FEATS[name].format(**arguments, other=other), arguments["turns"])
    if result.is_at_several:
        slain, targets = bold(rounded(figures["losses"], 2)), sum(each.count for each in arguments["target"])
        return Markup("On average, one volley slays {} of the {} models.").format(slain, targets)
    if name == "cast" and arguments.get("power"):
        slays = Markup(", and slays {} {} of the time").format(other, bold(percent(figures["slain"])))
        return Markup("{}, cast by {} with {} Will, takes effect {} of the time{}.").format(
            arguments["power"],
            who,
            arguments["will"],
            bold(percent(figures["succeeded"])),
            slays if figures["slain"] else "",
        )
    headline = QUESTIONS[name].headline
    words = SENTENCES.get(name, f"The {chance_of(headline)} is {{{headline}}}.")
    chances = {event: bold(percent(figures[event]), tone_of(result, event)) for event in result.events}
    who = sentence_case(who) if words.startswith("{who}") else who
    limit = counted(arguments.get("turns", 1), "turn")
    return Markup(words).format(**{**arguments, **chances, "who": who, "other": other, "limit": limit})


def of_a_range(findings: Findings) -> Markup:
    """A sweep's lowest figure and its highest."""
    assert findings.plot
    value = findings.plot.value._replace(digits=1 if findings.plot.value.kind == "chance" else 2)
    rows = sorted((row for row in findings.rows if not row["problem"]), key=lambda row: row[value.key])
    low, high = (bold(value.show(row)) for row in (rows[0], rows[-1]))
    if low == high:
        return Markup("The {} is {} {}.").format(
            value.heading, low, "wherever the rules allow it" if len(rows) < len(findings.rows) else "in every case"
        )
    lowest, highest = (label(row, findings.plot.axes) for row in (rows[0], rows[-1]))
    return Markup("The {} runs from {} ({}) to {} ({}).").format(value.heading, low, lowest, high, highest)


def how_it_ends(result: Result) -> Picture:
    outcomes = [event for event in QUESTIONS[result.question].outcomes if result.figures[event] > NEGLIGIBLE]
    endings = ENDINGS | ENDINGS_OF.get(result.question, {})
    if result.question == "fight":
        endings |= {"a_prevails": f"Only {result.names[0]} stands", "b_prevails": f"Only {result.names[1]} stands"}
    labels = {each: endings.get(each) or row_label(each, False, result.names) for each in outcomes}
    marks = [chance(label, result.figures[each], tone_of(result, each)) for each, label in labels.items()]
    return Picture("shares", "The first roll" if result.question == "priority" else "How it ends", marks)


def turn_by_turn(result: Result) -> list[Picture]:
    """How soon a crossing is made, if that varies."""
    across = result.by_turn()
    across = across[(across > NEGLIGIBLE) & (across.diff().fillna(1) >= 0.005)].head(MOST_COLUMNS)
    marks = [column(str(turn), share) for turn, share in across.items()]
    return [Picture("columns", "Chance to be there by then (%)", marks, "Turn")] if marks[1:] else []


def each_number(result: Result, measure: str, axis: str, tone: str = "ours") -> Picture:
    chances = result.distribution(measure)
    chances = chances[chances >= 0.001]
    marks = [
        column(f"{value:g}", share)._replace(size=share / chances.max(), tone=tone)
        for value, share in chances.nlargest(MOST_COLUMNS).sort_index().items()
    ]
    return Picture("columns", "The chance of each number (%)", marks, axis)


def pictures_of_a_fight(result: Result) -> list[Picture]:
    if isinstance(result, PairedResult):
        slain = each_number(result, "b_losses", "Models slain")
        return [slain, each_number(result, "a_losses", "Models lost", "theirs")]
    ours, theirs = map(sentence_case, result.names)
    marks = [chance(ours, result.figures["a_wins"]), chance(theirs, result.figures["b_wins"], "theirs")]
    if result.figures["rounds"] > 1 + NEGLIGIBLE:
        return [how_it_ends(result), Picture("shares", "Who wins the first duel", marks)]
    return [Picture("shares", "Who wins the duel", marks), how_it_ends(result)]


def pictures_of(result: Result) -> list[Picture]:
    if result.question == "fight":
        return pictures_of_a_fight(result)
    if result.is_at_several:
        return [each_number(result, "losses", "Models slain")]
    ending = how_it_ends(result)
    if result.question in FEATS:
        by_turn = turn_by_turn(result)
        is_certain = len(ending.marks) == 1
        return by_turn if by_turn and is_certain else [ending, *by_turn]
    if result.question in HARMING:
        wounds = each_number(result, "wounds", sentence_case(in_words("wounds")))
        if len(wounds.marks) > 2:
            return [ending, wounds]
    return [ending]
