"""What a scenario gives Victory Points for."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from ...support import limits
from ...support.errors import BadInput
from ...support.toml_files import Check, Section, short_name, some, two_numbers, whole, word
from ...support.words import sentence_case
from .places import Place, read_place

ROLES = {
    "general": "General",
    "dearest": "dearest model other than the General",
    "protected": "protected hero",
    "target": "Target",
    "assassin": "Assassin",
    "champion": "Champion",
}
LEADS = {
    "more": "more {} than the enemy",
    "double": "twice as many {} as the enemy",
    "triple": "three times as many {} as the enemy",
    "alone": "the only {}",
}


class Count(NamedTuple):
    """Something that a step can count."""

    words: str
    takes: tuple[str, ...] = ()  # the fields that say more of it
    yes_or_no: bool = False


COUNTS = {
    "models": Count("models", ("where",)),
    "heroes": Count("heroes", ("where",)),
    "best tier": Count("the best Heroic Tier", ("where",)),
    "banners": Count("banners", ("where",)),
    "general": Count("your General is", ("where",), True),
    "wounded": Count("the enemy's {who} is wounded", ("who", "by"), True),
    "on last wound": Count("the enemy's {who} is on its last Wound", ("who",), True),
    "slain": Count("the enemy's {who} is slain", ("who", "by"), True),
    "slain in combat": Count("the enemy's {who} is slain in combat", ("who",), True),
    "alive": Count("your {who} is alive", ("who",), True),
    "unwounded": Count("your {who} is unwounded", ("who",), True),
    "untouched": Count("your {who} is unwounded and has spent no Fate", ("who",), True),
    "claimed": Count("claimed", ("markers",)),
    "held": Count('held by more models within 3"', ("markers",)),
    "carried": Count("carried", ("markers", "where")),
    "delivered": Count("carried to safety", ("markers",)),
    "moved": Count("moved from its place", ("markers",)),
    "on chosen piece": Count("models on or touching your chosen terrain piece"),
    "enemy broken": Count("the enemy is Broken", (), True),
    "enemy quartered": Count("the enemy is down to a quarter of its models", (), True),
    "enemy wiped out": Count("the enemy has no models left", (), True),
    "heroes slain": Count("enemy heroes slain"),
    "escaped": Count("models escaped"),
    "heroes escaped": Count("heroes escaped"),
    "wound tally": Count("Wounds and Fate points taken"),
    "champion kills": Count("kills in combat by your Champion"),
    "fortification": Count("Fortification Points"),
}

Name = Annotated[str, Check(short_name)]
Points = Annotated[int, whole(1, 100)]
TwoSteps = Annotated[tuple[Points, Points], Check(two_numbers)]
CountName = Annotated[str, word("thing to count", COUNTS)]
RoleName = Annotated[str, word("model", ROLES)]
Where = Annotated[Place, Check(read_place)]


@dataclass(frozen=True)
class Step(Section):
    """One way to score an award. Its count, who and where are its award's, unless it has its own."""

    points: Points
    count: CountName = ""
    who: RoleName = ""
    by: RoleName = ""
    where: Where | None = None
    at_least: Annotated[int, whole(0, 1000)] = 1
    lead: Annotated[str, word("lead", LEADS)] = ""
    each_up_to: Annotated[int, whole(1, 100)] = 0
    with_first: bool = False

    def in_words(self, markers: str) -> str:
        """`markers` names those that are counted, or is empty if the award is for one marker."""
        count = COUNTS[self.count]
        words = count.words.format(who=ROLES.get(self.who))
        if self.by:
            words += f" by your {ROLES[self.by]}"
        if self.where:
            words += f" {self.where}"
        elif self.count == "general":
            words += " on the table"
        one_marker = "markers" in count.takes and not markers
        if one_marker:
            words = f"it is {words}"
        elif "markers" in count.takes:
            words = f"{markers} {words}"
        if count.yes_or_no or one_marker:
            words = f"{self.points} if {words}"
            if self.lead and self.count == "enemy broken":
                words += " and you are not"
            elif self.lead:
                words += ", and the enemy has not done as much"
        elif self.count == "best tier" and self.lead == "more":
            words = f"{self.points} for {words}"
        else:
            words = self.amount_in_words(words)
        return f"{words} as well as the first" if self.with_first else words

    def amount_in_words(self, things: str) -> str:
        if self.lead == "alone" and not self.at_least:
            return f"{self.points} if the enemy has no {things}"
        if self.each_up_to:
            words = f"{self.points} each for up to {self.each_up_to} {things}"
            if self.lead:
                words += f", with {LEADS[self.lead].format('of them')}"
        else:
            words = f"{self.points} for {LEADS.get(self.lead, 'any {}').format(things)}"
        return f"{words} (at least {self.at_least})" if self.at_least > 1 else words


@dataclass(frozen=True)
class Award(Section):
    """Only the best of its steps counts."""

    steps: Annotated[tuple[Step, ...], some(limits.SCENARIO_STEPS)]
    count: CountName = ""
    who: RoleName = ""
    where: Where | None = None
    markers: Name = ""
    each_marker: Name = ""

    def __post_init__(self) -> None:
        if not self.steps:
            raise BadInput("An award needs at least one step.", "steps")
        if self.markers and self.each_marker:
            raise BadInput("Give either markers or each_marker.", "markers")
        steps = self.whole_steps()
        for number, step in enumerate(steps, start=1):
            self.check(step, f"steps {number}")
        if steps[0].with_first:
            raise BadInput("Only a later step can need the first.", "steps 1, with_first")
        for field in ("who", "where"):
            if getattr(self, field) and not any(field in COUNTS[step.count].takes for step in steps):
                raise BadInput("None of the award's steps uses it.", field)
        counts_markers = any("markers" in COUNTS[step.count].takes for step in steps)
        near_marker = any(step.where and step.where.mentions("marker") for step in steps)
        if (self.markers or self.each_marker) and not (counts_markers or near_marker):
            raise BadInput("None of the award's steps uses it.", "markers" if self.markers else "each_marker")

    def check(self, step: Step, name: str) -> None:
        if not step.count:
            raise BadInput('Say what is counted, as in count = "models".', f"{name}, count")
        takes = COUNTS[step.count].takes
        for field in ("who", "by", "where"):
            if getattr(step, field) and field not in takes:
                raise BadInput(f"It does not go with '{step.count}'.", f"{name}, {field}")
        if "who" in takes and not step.who:
            raise BadInput(f"""Say who is {step.count}, as in who = "general".""", f"{name}, who")
        if "markers" in takes and not (self.markers or self.each_marker):
            raise BadInput(f"Name the markers that are {step.count}.", "markers")
        if step.where and step.where.mentions("marker") and not self.each_marker:
            raise BadInput("Name the markers that 'marker' stands for.", "each_marker")
        if COUNTS[step.count].yes_or_no and step.at_least > 1:
            raise BadInput(f"'{step.count}' is never more than 1.", f"{name}, at_least")

    def whole_steps(self) -> list[Step]:
        """The steps, with what they take from the award."""
        steps = []
        for step in self.steps:
            count = step.count or self.count
            takes = COUNTS[count].takes if count else ()
            shared: dict[str, Any] = {"count": count}
            for field in ("who", "where"):
                if field in takes and not getattr(step, field):
                    shared[field] = getattr(self, field)
            steps.append(replace(step, **shared))
        return steps

    def in_words(self) -> str:
        markers = "" if self.each_marker else self.markers
        words = "; or ".join(step.in_words(markers) for step in self.whole_steps())
        if self.each_marker:
            words = f"for each marker ({self.each_marker}): {words}"
        return f"{sentence_case(words)}."


@dataclass(frozen=True)
class UsualAwards(Section):
    """A short way to write the awards that most scenarios have."""

    general: TwoSteps | None = None
    dearest: TwoSteps | None = None
    heroes: Points = 0
    broken: TwoSteps | None = None
    quartered: Points = 0
    no_banner: Points = 0
    banners: TwoSteps | None = None

    def awards(self) -> list[Award]:
        awards = []
        for who, points in (("general", self.general), ("dearest", self.dearest)):
            if points:
                awards.append(Award((Step(points[0], "wounded"), Step(points[1], "slain")), who=who))
        if self.heroes:
            awards.append(Award((Step(1, each_up_to=self.heroes),), "heroes slain"))
        if self.broken:
            awards.append(Award((Step(self.broken[0]), Step(self.broken[1], lead="alone")), "enemy broken"))
        if self.quartered:
            awards.append(Award((Step(self.quartered),), "enemy quartered"))
        if self.no_banner:
            awards.append(Award((Step(self.no_banner, at_least=0, lead="alone"),), "banners"))
        if self.banners:
            awards.append(Award((Step(self.banners[0]), Step(self.banners[1], lead="more")), "banners"))
        return awards
