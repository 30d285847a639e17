"""What happens in each phase of a replay, in words."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ...support.words import counted, listing, sentence_case
from .awards import Scorer
from .board import HELD_BY_NUMBERS, LEADS, Board, Data, counts_in_army

LOST_TO = {
    "struck down": "in combat",
    "shot": "to shooting",
    "slain by magic": "to magic",
    "hurled": "to a Hurl",
    "trampled": "to trampling",
    "disabled": "to sabotage",
    "fled": "to a Courage test",
    "drowned": "to drowning",
    "fell": "to a fall",
    "burned": "to fire",
    "poisoned": "to poison",
    "sacrificed": "as a sacrifice to its own side",
    "succumbed": "to the Ring",
    "banished": "with the last of its Will",
}
MARKER_NOUNS = {
    "supply": "supply",
    "light": "object",
    "heavy": "heavy object",
    "artefact": "artefact",
}
ENTRANCES = {
    "separated": "{name} stays to fight on",
    "gets down": "{name} is on foot",
    "summoned": "{other} summons {name}",
    "infiltrates": "{name} slips in among the followers of {other}",
    "surfaces": "{name} surfaces",
}
ACTS = {  # where a replay's own word for one will not do
    "puts on the ring": "{name} puts on the Ring",
    "takes off the ring": "{name} takes off the Ring",
    "cannot take off the ring": "{name} cannot bear to take off the Ring",
    "is moved by the ring": "{name} gives in to the Ring, and is moved by the enemy",
    "takes the ring": "{name} takes the Ring",
    "takes a prisoner": "{name} takes {other} prisoner",
    "takes a head": "{name} kills {other} to keep order",
    "lies in ambush": "the warband of {name} lies in ambush",
    "lends points to": "{name} lends Might, Will or Fate to {other}",
    "shoves aside": "{name} shoves {other} aside",
    "is transfixed by an heirloom": "{name} is Transfixed by an Heirloom",
}
ROLE_WORDS = {
    "protected": "{name} is the hero that {army} has secretly chosen to protect",
    "target": "{name}, of {army}, is the enemy's secret Target",
    "assassin": "{name} is the Assassin of {army}",
    "champion": "{name} is the Champion of {army}",
}
AFTERMATH = ("state", "lost", "uses", "does")  # the steps that may follow from an earlier one
COUNTED = {"arrives": "arrival", "balks": "failed Terror test", "shoots": "shot", "escapes": "escape"}


def is_notable(model: Data) -> bool:
    return bool(model["hero"] or model["monster"])


def short_name(model: Data) -> str:
    return str(model["name"]).partition(", ")[0] if model["hero"] else str(model["name"])


def tags_of(data: Data) -> dict[int, str]:
    """The number on the base of each hero and monster, which is counted within its army."""
    tags = {}
    counts = [0, 0]
    for number, model in enumerate(data["models"]):
        if is_notable(model):
            counts[model["side"]] += 1
            tags[number] = str(counts[model["side"]])
    return tags


def names_of(data: Data) -> list[str]:
    """Each model's name, without a title after a comma.

    Heroes and monsters that share one have the numbers on their bases, after an a or a b if both armies have it.
    """
    tags = tags_of(data)
    names = [short_name(model) for model in data["models"]]
    sides_with: defaultdict[str, list[int]] = defaultdict(list)
    for number in tags:
        sides_with[names[number]].append(data["models"][number]["side"])
    for number, tag in tags.items():
        sides = sides_with[names[number]]
        army = "ab"[data["models"][number]["side"]] if len(set(sides)) > 1 else ""
        if len(sides) > 1:
            names[number] += f" ({army}{tag})"
    return names


def marker_names(data: Data) -> list[str]:
    markers = data["scenario"]["markers"]
    nouns = [MARKER_NOUNS.get(marker["kind"], "marker") for marker in markers]
    if len(nouns) == 1:
        return [f"the {nouns[0]}"]
    return [f"{noun} {number}" for number, noun in enumerate(nouns, start=1)]


@dataclass
class Combat:
    fighters: list[int] = field(default_factory=list)
    supporters: list[int] = field(default_factory=list)
    winner: int | None = None
    slain: list[int] = field(default_factory=list)  # the warriors; what befalls the others is in `results`
    results: list[str] = field(default_factory=list)


class Narrator:
    """It is shown each step before the board is."""

    def __init__(self, data: Data, board: Board) -> None:
        self.board = board
        self.models: list[Data] = data["models"]
        self.armies: list[str] = [army["name"] for army in data["armies"]]
        self.names = names_of(data)
        self.marker_names = marker_names(data)
        self.scorer = Scorer(data, self.names, self.marker_names)
        self.left_at_breaking = [army["models"] - army["break_point"] for army in data["armies"]]
        self.held_together: set[int] = set()
        self.cause = ""  # of any harm that comes next, outside a combat
        self.marker_kinds = [marker["kind"] for marker in data["scenario"]["markers"]]
        self.holders: list[int | None] = [None for _ in self.marker_kinds]
        self.begun = False
        self.combat: Combat | None = None
        self.words: list[str] = []
        self.deeds: Counter[tuple[int, str]] = Counter()
        self.losses: Counter[tuple[int, str]] = Counter()
        self.warriors_wins = [0, 0]
        self.warriors_slain = [0, 0]
        for army in data["armies"]:
            self.tell_roles(army)
            if army.get("chosen_piece") is not None:
                self.say(f"{army['name']} has secretly chosen the terrain that is outlined in its colour")

    def tell_roles(self, army: Data) -> None:
        """The secret ones too, since they explain why a hero hides or hunts."""
        for role, number in army["roles"].items():
            if role in ROLE_WORDS:
                self.say(ROLE_WORDS[role].format(name=self.name(number), army=army["name"]))

    def name(self, number: int) -> str:
        if is_notable(self.models[number]):
            return self.names[number]
        return f"one {self.names[number]}"

    def group(self, numbers: list[int]) -> str:
        notables = [self.names[number] for number in numbers if is_notable(self.models[number])]
        warriors = Counter(self.names[number] for number in numbers if not is_notable(self.models[number]))
        return listing([*notables, *(f"{count}x {name}" for name, count in warriors.items())])

    def say(self, clause: str) -> None:
        self.close_combat()
        self.words.append(f"{sentence_case(clause)}.")

    def report(self, clause: str) -> None:
        """Tell of harm: as the result of the present combat, if there is one."""
        if self.combat:
            self.combat.results.append(clause)
        else:
            self.say(clause)

    def see(self, step: Data) -> None:
        kind = step["step"]
        number = step.get("model")
        if kind not in AFTERMATH:
            self.cause = self.cause_in(step)
        if kind == "turn":
            self.begun = True
            self.say(f"{self.armies[step['priority']]} has Priority")
        elif kind == "broken":
            self.say(f"{self.armies[step['side']]} is Broken")
        elif kind == "score":
            self.see_score(step)
        elif kind == "marker":
            self.see_marker(step)
        elif kind in ("fights", "supports", "duel"):
            self.see_combat(step)
        elif number is not None:
            self.see_model(number, step)

    def cause_in(self, step: Data) -> str:
        """What a step would be to blame for, if harm followed. A spell or an engine's shot has its own sentence."""
        if step["step"] == "shoots":
            return f"shot by {self.name(step['model'])}, "
        if step["step"] == "tramples":
            return f"run down by {self.name(step['model'])}, "
        if step["step"] == "moves" and step["how"] in ("falls", "falls off"):
            return "after a fall, "
        return ""

    def see_model(self, number: int, step: Data) -> None:
        kind = step["step"]
        name = self.name(number)
        notable = is_notable(self.models[number])
        is_an_object = kind in ("arrives", "escapes") and not counts_in_army(self.models[number])
        if kind in COUNTED and not is_an_object:
            self.deeds[self.board.side_of(number), COUNTED[kind]] += 1
        match kind:
            case "heroic":
                price = " at no cost to its Might" if step["might"] == self.board.standings[number].might else ""
                self.say(f"{name} calls a Heroic {step['action'].removeprefix('Heroic ')}{price}")
            case "casts":
                target = "" if step["target"] in (number, -1) else f" on {self.name(step['target'])}"
                failure = ", which is resisted" if step["resisted"] else ", to no effect"
                effect = "" if step["works"] else failure
                self.say(f"{name} casts {step['power']}{target}{effect}")
            case "foiled":
                self.say(f"the {step['action']} of {name} is cancelled")
            case "moves" if step["how"] == "is driven":
                self.say(f"{name} is moved against its will")
            case "moves" if step["how"] == "is dragged":
                self.say(f"{self.name(step['by'])} drags {name} into combat")
            case "uses" if step["target"] == number:
                self.report(f"{step['rule'].rstrip('.')} takes effect on {name}")
            case "uses":
                target = "" if step["target"] is None else f" on {self.name(step['target'])}"
                self.report(f"{name} uses {step['rule'].rstrip('.')}{target}")
            case "challenges":
                self.say(f"{self.name(step['target'])} {'accepts' if step['accepted'] else 'declines'} the challenge")
            case "barges":
                self.report(f"{name} barges through")
            case "rises":
                self.say(f"{name} rises again")
            case "appears" if step["how"] in ENTRANCES:
                other = "" if step["beside"] is None else self.name(step["beside"])
                self.report(ENTRANCES[step["how"]].format(name=name, other=other))
            case "appears" if self.models[number]["captain"]:
                self.say(f"the warband of {name} springs its ambush")
            case "does":
                other = "" if step["target"] is None else self.name(step["target"])
                words = ACTS.get(step["act"], f"{{name}} {step['act']} {{other}}")
                self.report(words.format(name=name, other=other).strip())
            case "changes shape":
                self.say(f"{name} changes shape")
            case "places":
                self.say(f'{name} places a marker, for a special rule that works within {step["range"]}" of it')
            case "moves" if step["how"] == "shifts":
                self.say(f"{name} vanishes, and appears again")
            case "moves" if step["how"] == "swaps" and notable:
                self.say(f"{name} changes places with {self.name(step['by'])}")
            case "activates":
                self.close_combat()
            case "charges" if step["chosen"]:
                self.deeds[self.board.side_of(number), "charge"] += 1
            case "moves" if step["how"] == "is hurled":
                self.report(f"{name} is hurled")
            case "fires":
                result = "misses" if step["victim"] is None else f"hits {self.name(step['victim'])}"
                self.say(f"{name} fires, and {result}")
            case "panics":
                self.report(f"{name} will stampede")
            case "cancels":
                self.say(f"{name} cancels the Heroic Move of {self.name(step['target'])}")
            case "trapped" if notable:
                self.report(f"{name} is Trapped")
            case "escapes" if notable:
                self.say(f"{name} leaves the table")
            case "takes banner":
                self.report(f"{name} takes up the banner")
            case "state" if notable or self.models[number].get("vehicle"):
                self.see_harm(number, step)
            case "lost":
                self.see_loss(number, step["how"], step["by"])

    def see_harm(self, number: int, step: Data) -> None:
        before = self.board.standings[number]
        changes = []
        if step["fate"] < before.fate:
            changes.append(f"spends {before.fate - step['fate']} Fate")
        if before.mounted and not step["mounted"]:
            changes.append("is dismounted")
        if step["wounds"] < before.wounds:
            changes.append(f"is down to {counted(step['wounds'], 'Wound')}")
        if step["might"] < before.might:
            changes.append(f"has {step['might'] or 'no'} Might left")
        if step["might"] > before.might:
            changes.append(f"has {step['might']} Might again")
        if changes:
            is_hurt = step["fate"] < before.fate or step["wounds"] < before.wounds or before.mounted != step["mounted"]
            self.report(f"{self.cause if is_hurt else ''}{self.names[number]} {listing(changes)}")

    def see_loss(self, number: int, how: str, by: int | None) -> None:
        model = self.models[number]
        cause = LOST_TO.get(how, f"({how})")
        if how == "shot" and by is not None and self.board.side_of(by) == model["side"]:
            cause = "to a shot from its own side"
        elif how == "trampled" and by is not None:
            cause = f"to trampling by {self.name(by)}"
        if counts_in_army(model):
            self.losses[model["side"], cause] += 1
        elif model.get("spare"):
            self.losses[model["side"], "that it does not count, such as loose mounts"] += 1
        in_combat = self.combat is not None and how == "struck down"
        if is_notable(model):
            rank = ", the General," if model["general"] else ""
            fate = "slain" if in_combat else f"lost {cause}"
            self.report(f"{self.names[number]}{rank} is {fate}{self.lives_lost(number) if in_combat else ''}")
            return
        if self.combat and in_combat:
            self.combat.slain.append(number)
        if self.board.standings[number].banner:
            self.report(f"a banner of {self.armies[model['side']]} falls")

    def lives_lost(self, number: int) -> str:
        """What a model had left until the strikes that slew it, if that was more than its last Wound."""
        before = self.board.standings[number]
        if before.fate:
            return f", from {counted(before.wounds, 'Wound')} and {before.fate} Fate"
        return f", from {before.wounds} Wounds" if before.wounds > 1 else ""

    def see_combat(self, step: Data) -> None:
        if self.combat and self.combat.winner is not None:
            self.close_combat()
        self.combat = self.combat or Combat()
        if step["step"] == "duel":
            self.combat.winner = step["winner"]
        elif step["step"] == "fights":
            self.combat.fighters.append(step["model"])
        else:
            self.combat.supporters.append(step["model"])

    def party(self, combat: Combat, side: int) -> tuple[str, int]:
        """One side of a combat in words, and how many of it are engaged."""
        fighters = [number for number in combat.fighters if self.board.side_of(number) == side]
        supporters = [number for number in combat.supporters if self.board.side_of(number) == side]
        support = f" (supported by {self.group(supporters)})" if supporters else ""
        return self.group(fighters) + support, len(fighters)

    def close_combat(self) -> None:
        combat = self.combat
        if combat is None or combat.winner is None:
            return
        self.combat = None
        if not any(is_notable(self.models[number]) for number in (*combat.fighters, *combat.supporters)):
            self.warriors_wins[combat.winner] += 1
            self.warriors_slain[combat.winner] += len(combat.slain)
            self.words += [f"{sentence_case(result)}." for result in combat.results]
            return
        winners, count = self.party(combat, combat.winner)
        losers, _ = self.party(combat, 1 - combat.winner)
        results = combat.results
        if combat.slain:
            results.append(f"{self.group(combat.slain)} {'is' if len(combat.slain) == 1 else 'are'} slain")
        if reached := sum(number in combat.supporters for number in combat.slain):
            results[-1] += f", {reached} of them in support"
        outcome = "; ".join(results) or "nobody is slain"
        self.words.append(f"{winners} {'beats' if count == 1 else 'beat'} {losers}: {outcome}.")

    def see_marker(self, step: Data) -> None:
        if not self.begun:
            return
        marker = self.marker_names[step["marker"]]
        kind = self.marker_kinds[step["marker"]]
        before = self.board.tokens[step["marker"]].status
        if "model" not in step:
            if kind == "captured":
                self.say(f"{marker} is contested, and is nobody's")
            elif kind == "hidden" and step["status"] == "lying":
                self.say(f"{marker} turns out to be the real one")
            return
        number = step["model"]
        army = f" ({self.armies[self.board.side_of(number)]})"
        who = self.name(number).removesuffix(army) + army
        if self.models[number]["mounted"] and not self.board.standings[number].mounted:
            who += ", now on foot,"
        match step["status"]:
            case "carried":
                self.report(f"{who} {'uncovers' if before == 'buried' else 'takes'} {marker}")
            case "lying" if kind == "captured":
                self.say(f"{who} captures {marker}")
            case "lying" if self.board.is_on_table(number):
                self.report(f"{who} puts down {marker}")
            case "lying":
                self.report(f"{who} drops {marker} as it is lost")
            case "buried":
                self.say(f"{who} fails to uncover {marker}")
            case "delivered":
                self.say(f"{who} brings {marker} to safety")
            case "gone" if kind == "hidden":
                self.say(f"{who} turns {marker}, and finds nothing")
            case "gone":
                self.say(f"{who} destroys {marker}")

    def see_score(self, score: Data) -> None:
        """The turn is over: tell which markers have changed hands, and the score if that has changed."""
        self.tell_of_holding_together()
        for number, token in enumerate(self.board.markers()):
            before = self.holders[number]
            if self.marker_kinds[number] not in HELD_BY_NUMBERS or token.side == before:
                continue
            lead = LEADS[self.board.scenario["markers"][number]["measure"]]
            if token.side is not None:
                self.say(f"{self.armies[token.side]} now has {lead} at {self.marker_names[number]}")
            elif before is not None:
                self.say(f"{self.armies[before]} no longer has {lead} at {self.marker_names[number]}")
            self.holders[number] = token.side
        for news in self.scorer.news(score):
            self.say(news)

    def tell_of_holding_together(self) -> None:
        for side in range(2):
            is_low = self.board.left(side) <= self.left_at_breaking[side]
            if is_low and not self.board.broken[side] and side not in self.held_together:
                self.held_together.add(side)
                self.say(f"{self.armies[side]} has lost enough to break, but a special rule holds it together")

    def sums(self) -> list[str]:
        lines = []
        if combats := sum(self.warriors_wins):
            shares = [
                f"{name} wins {wins}" + (f" and slays {slain}" if slain else "")
                for name, wins, slain in zip(self.armies, self.warriors_wins, self.warriors_slain, strict=True)
                if wins
            ]
            lines.append(f"In {counted(combats, 'combat')} between warriors, {'; '.join(shares)}.")
        for side, name in enumerate(self.armies):
            deeds = [counted(count, deed) for (whose, deed), count in self.deeds.items() if whose == side]
            losses = [f"{count} lost {cause}" for (whose, cause), count in self.losses.items() if whose == side]
            parts = [listing(each) for each in (deeds, losses) if each]
            if parts:
                lines.append(f"{name}: {'; '.join(parts)}.")
        return lines

    def end_phase(self) -> list[str]:
        """Give the words for a phase, and be ready for the next."""
        self.close_combat()
        words = [*self.words, *self.sums()]
        self.words = []
        self.deeds.clear()
        self.losses.clear()
        self.warriors_wins = [0, 0]
        self.warriors_slain = [0, 0]
        return words
