"""The plan that best play follows in a fight, in a player's words."""

import re
from collections import Counter
from collections.abc import Callable

from ...engine.explaining import Made, choices_of_large_game, grouped, how_often
from ...engine.large.large_game import LargeGame
from ...support.words import listing, sentence_case
from .duel_roll import SIDES

USUAL = 0.9  # a choice that is made so often is told as the rule
MOSTLY = 0.75  # and a rule by cases that holds so often is worth telling
RARE = 0.02  # a case that is met less often is left out
ORDER = ("Heroic", "Grip", "", "Re-roll", "Might in", "Brutal", "In The Way", "To Wound", "Second die", "Fate")
SPEND = "spend Might"
SUMMARY = "These are the usual choices. The figures rest on the best one in every position."


def simplified(made: Made) -> Made:
    """How much Might is spent, and how the dice lie beyond the nearest miss, would only clutter a plan."""
    occasion = re.sub(r"^with dice short by (\d+).*", r"with a die short by \1", made.decision.occasion)
    words = re.sub(r"^spend .*Might.*", SPEND, made.words)
    return Made(made.decision._replace(occasion=occasion), made.turn, words, made.chance)


def plan(game: LargeGame) -> list[str]:
    """A line for each kind of choice that each side meets, in the order of a round."""
    every = list(map(simplified, choices_of_large_game(game)))
    lines = []
    for side, own in sorted(grouped([made for made in every if made.turn], lambda made: made.decision.player).items()):
        topics = grouped(own, lambda made: sentence_case(re.sub(r"^Side [ab]'s ", "", made.decision.topic)))
        lines.append(f"Side {SIDES[side]}:")
        lines += [f"  {topic}: {by_round(topics[topic])}." for topic in sorted(topics, key=place_in_round)]
    return [*lines, SUMMARY] if lines else []


def place_in_round(topic: str) -> int:
    return next((place for place, name in enumerate(ORDER) if name and topic.startswith(name)), ORDER.index(""))


def by_round(choices: list[Made]) -> str:
    """The first round is told apart only if it has a plain rule that the later ones do not."""
    rounds = grouped(choices, lambda made: made.turn)
    if len(rounds) > 1:
        [(first, share)] = shares(rounds[1]).most_common(1)
        if share >= USUAL > shares(rounds[2])[first]:
            return f"in the first round, {rule_for(rounds[1])}. After that, {rule_for(rounds[2])}"
    return rule_for(choices)


def shares(choices: list[Made]) -> Counter[str]:
    total, found = sum(made.chance for made in choices), Counter[str]()
    for made in choices:
        found[made.words] += made.chance / total  # type: ignore[assignment]
    return found


def rule_for(choices: list[Made]) -> str:
    """What to do: one thing if that is usual, or else by whichever case tells the choices apart, or else how often."""
    [(usual, share)] = shares(choices).most_common(1)
    if share >= USUAL:
        return usual if share > 1 - 1e-9 else f"{usual} ({how_often(share)})"
    cases: tuple[Callable[[Made], str], ...] = (lambda made: made.decision.context, lambda made: made.decision.occasion)
    holds, rule = max(by_case(choices, case) for case in cases)
    if holds >= max(MOSTLY, share + RARE):
        return rule if holds >= USUAL else f"mostly {rule}"
    return when_it_is_close(choices) or by_share(choices)


def by_share(choices: list[Made]) -> str:
    told = (f"{words} ({how_often(share)})" for words, share in shares(choices).most_common() if share >= RARE)
    return listing(told, "or")


def when_it_is_close(choices: list[Made]) -> str:
    """The occasions on which Might is often spent, if it is mostly kept on the others."""
    total, occasions = sum(made.chance for made in choices), grouped(choices, lambda made: made.decision.occasion)
    common = {name: same for name, same in occasions.items() if sum(made.chance for made in same) >= RARE * total}
    close = sorted(name for name, same in common.items() if shares(same)[SPEND] > 1 - MOSTLY)
    if not 0 < len(close) < len(common):
        return ""
    share = shares([made for name in close for made in common[name]])[SPEND]
    return f"{SPEND} {either(close)} ({how_often(share)}); otherwise mostly keep it"


def by_case(choices: list[Made], case: Callable[[Made], str]) -> tuple[float, str]:
    """The usual choice in each case, after the share of all the choices that this accounts for."""
    total, explained, cases = sum(made.chance for made in choices), 0.0, dict[str, list[str]]()
    for name, same in sorted(grouped(choices, case).items()):
        weight, [(words, share)] = sum(made.chance for made in same) / total, shares(same).most_common(1)
        explained += weight * share
        if weight >= RARE:
            cases.setdefault(words, []).append(name)
    if len(cases) < 2:
        return 0, ""
    *rarer, usual = sorted(cases, key=lambda words: (len(cases[words]), words.startswith(("keep", "declare none"))))
    return explained, "; ".join([*(f"{words} {either(cases[words])}" for words in rarer), f"otherwise {usual}"])


def either(cases: list[str]) -> str:
    """ "with 1 Might" and "with 2 Might" as "with 1 or 2 Might"."""
    parts = [re.fullmatch(r"(\D*)(\d+)(\D*)", case) for case in cases]
    forms = {(part[1], part[3]) for part in parts if part}
    if not all(parts) or len(forms) > 1:
        return listing(cases, "or")
    before, after = forms.pop()
    return f"{before}{listing(sorted(int(part[2]) for part in parts if part), 'or')}{after}"
