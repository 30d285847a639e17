"""The pages that have a form and an answer: one for each question and report, and a few more."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..articles.build import GENERATED, template
from ..models.search import KINDS
from ..questions.cells import METHOD
from ..questions.parameters import OPTIONS, PARAMETERS, Parameter
from ..questions.question import QUESTIONS, Question
from ..questions.report import Report
from ..research.reports import REPORTS
from . import articles
from .answers import question_answers as answers
from .answers import report_answers, what_now
from .asked import LISTS, Typed
from .examples import STARTS, start_for
from .rendering import Region

TITLES = {
    "swim": "Swim",
    "jump": "Jump",
    "leap": "Leap",
    "climb": "Climb",
    "fall": "Fall",
    "cross": "Route",
    "charge": "Charge",
    "fight": "Fight",
    "wound": "Strikes",
    "shoot": "Shoot",
    "cast": "Magic",
    "courage": "Courage",
    "burn": "Set Ablaze",
    "priority": "Priority",
    "thrown_rider": "Thrown Rider",
    "sentry": "Sentry",
    "mount_up": "Mount up",
    "jump_over": "Jump over",
    "advise": "Tactics",
    "worth": "Worth the points?",
    "rank": "Rank units",
    "army": "Check and audit",
    "build_list": "Find a list",
    "what_now": "What now?",
}
STANCES = ("advance,advance", "advance,hold", "hold,advance", "hold,hold", "all")
OF_OPPONENTS = "Leave this empty to meet our whole field, fitted to your points. Or give the lists that you may meet."
ON_REQUEST = {  # too long to start at every change
    "improve": "Search for a better list",
    "build_list": "Search for good lists",
    "event": "Play the event",
}


@dataclass(frozen=True)
class Page:
    name: str
    topic: str
    title: str
    help: str
    parameters: dict[str, Parameter]
    answer: Callable[[str, Typed], Iterator[Region]]
    start: Typed = field(default_factory=dict)  # what it asks when it is first opened
    button: str = ""  # if it has one, it is answered only once that is pressed
    private: bool = False  # a public server does not have it

    @property
    def subjects(self) -> tuple[str, ...]:
        """The two sides, or the one model or list, that it is about."""
        return tuple(name for name, each in self.parameters.items() if each.kind in ("model", "side", *LISTS))[:2]

    def role_of(self, name: str) -> int:
        """0 for the parameter that it is about, and 1 for an enemy."""
        return 0 if name == self.subjects[0] else 1

    @property
    def sweeps(self) -> bool:
        """Whether its numbers may be ranges, as those of a report may not."""
        return self.name in QUESTIONS and self.name not in REPORTS

    @property
    def subject_kind(self) -> str:
        return "list" if self.subjects and self.parameters[self.subjects[0]].kind in LISTS else "model"

    @property
    def swaps(self) -> bool:
        return len(self.subjects) == 2 and not self.parameters[self.subjects[1]].many

    @property
    def compares(self) -> bool:
        """Whether it can set several models side by side."""
        return len(self.subjects) == 1 and self.name in QUESTIONS


def title_of(name: str) -> str:
    return TITLES.get(name, name.replace("_", " ").capitalize())


def question_page(question: Question) -> Page:
    name, parameters = question.name, question.parameters | OPTIONS | {"method": METHOD.but(default="exact")}
    if "play" in parameters:
        parameters["play"] = parameters["play"].but(default=None)
    start = start_for(parameters) | STARTS.get(name, {})
    return Page(name, question.topic, title_of(name), question.help, parameters, answers.answer, start)


def report_page(report: Report) -> Page:
    name, parameters = report.name, dict(report.parameters)
    for key, (default,) in report_answers.DEFAULTS.get(name, {}).items():
        parameters[key] = parameters[key].but(default=default)
    if "stances" in parameters:
        parameters["stances"] = parameters["stances"].but(many=False, choices=STANCES, default=None)
    if "scenario" in parameters:
        parameters["scenario"] = parameters["scenario"].but(many=False, default=None)
    if name == "battle":
        parameters["trials"] = parameters["trials"].but(help="It is rounded up, so that each scenario has as many.")
    if "opponents" in parameters:
        parameters["opponents"] = parameters["opponents"].but(help=OF_OPPONENTS)
    if "kind" in parameters:
        parameters["kind"] = parameters["kind"].but(examples=tuple(kind for kind in KINDS if kind != "mount"))
    is_about_lists = "unit" not in parameters and any(each.kind in LISTS for each in parameters.values())
    topic = "Armies" if is_about_lists else report.topic
    start, button = start_for(parameters) | STARTS.get(name, {}), ON_REQUEST.get(name, "")
    answer = what_now.answer if name == "what_now" else report_answers.answer
    return Page(name, topic, title_of(name), report.help, parameters, answer, start, button=button)


def article_page(kind: str, title: str, subject: Parameter) -> Page:
    parameters = {kind: subject, "edition": OPTIONS["edition"]}
    start = start_for(parameters)
    return Page(
        f"{kind}_article",
        "Articles",
        title,
        GENERATED[kind],
        parameters,
        articles.generated,
        start,
        "Write the article",
    )


ARTICLE_PAGES = (
    article_page("unit", "About a unit", PARAMETERS["unit"].but(help="")),
    article_page("army", "About a list", Parameter("army", "army", "Your list", "")),
    Page(
        "write",
        "Articles",
        "Write your own",
        "Write the words, and let the numbers, tables and charts be worked out for you.",
        {"source": articles.SOURCE},
        articles.written,
        {"source": [template("starter")]},
        private=True,
    ),
)
REPORT_PAGES = sorted(map(report_page, REPORTS.values()), key=lambda page: page.name != "army")
QUESTION_PAGES = [question_page(question) for name, question in QUESTIONS.items() if name not in REPORTS]
PAGES = {page.name: page for page in (*QUESTION_PAGES, *REPORT_PAGES, *ARTICLE_PAGES)}
