"""The questions that a unit or a rule raises, each as a link to its answer."""

from ...models.model import Model
from ...rulebook.parts import ENEMIES, Kind, Part
from ...rulebook.profile import Power
from ...rulebook.standing import acting, questions_changed, questions_of
from ..examples import GONDORIAN, URUK
from ..forms.model_cards import read
from ..pages import PAGES
from .index import Facts, link_to

WHEN_ATTACKED = {  # the points at which a rule acts for the second model of a question
    "shoot": {"shot at", "defence", "wounded", "mount wounded", "fate", "knocked down", "thrown rider"},
    "wound": {"struck", "defence", "wounded", "mount wounded", "fate", "knocked down", "thrown rider", "backlash"},
    "cast": {"resist", "defence", "wounded", "fate", "knocked down", "profile", "might", "will"},
    "charge": {"charged"},
}
SUFFERED = {"shoot": "Be shot at", "wound": "Be struck", "cast": "Resist magic", "charge": "Be charged"}
BUILT_IN = {  # rules that have no effects of their own, since a question's procedure has them
    "fight": ("charging", "trapped", "shielding", "two-handed", "Heroic Strike", "Heroic Strength"),
    "cross": ("Heroic March",),
    "cast": ("Heroic Channelling",),
}
LIKELIEST = ("fight", "shoot", "charge", "cast", "courage", "wound")
MOST_FOR_A_RULE = 6


def question(page: str, label: str, edition: str, **values: str) -> Facts:
    """What is not given is as the page has it when it is first opened."""
    return {"label": label, "link": link_to(page, edition, **(PAGES[page].start | values))}


def enemy_of(model: Model) -> str:
    """A common model of the other side, and a hero for a hero."""
    is_evil = model.profile is not None and model.profile.side == "evil"
    if model.profile and model.profile.kind == "hero":
        return "Captain of Minas Tirith" if is_evil else "Uruk-hai Captain"
    return GONDORIAN if is_evil else URUK


def can_shoot(model: Model) -> bool:
    return any(part.missile for part in model.parts)


def armed_to_shoot(model: Model) -> str:
    """Its text with a missile weapon, if it has one or can buy one."""
    options = model.profile.options if model.profile else ()
    for text in (model.text, *(f"{model.text} + {option.name}" for option in options)):
        armed, _ = read(text, model.edition.name)
        if armed and can_shoot(armed):
            return text
    return ""


def unit_questions(model: Model) -> list[Facts]:
    edition = model.edition.name
    name = model.text
    enemy = enemy_of(model)
    found = [question("fight", "Fight", edition, a=name, b=enemy)]
    if model.might:
        found.append(question("advise", "Tactics", edition, a=name, b=enemy))
    if shooter := armed_to_shoot(model):
        found.append(question("shoot", "Shoot", edition, shooter=shooter, target=enemy))
    found.append(question("shoot", SUFFERED["shoot"], edition, target=name))
    found.append(question("courage", "Courage", edition, model=name))
    found.append(question("swim", "Swim", edition, model=name))
    if model.points:
        found.append(question("worth", "Worth the points?", edition, unit=name))
    return found


def casting(caster: Model, power: Power, entry: Part | None) -> str:
    """The link to the odds of one of a caster's powers."""
    values = {"caster": caster.text, "power": power.name, "will": "2" if caster.will > 1 else "1"}
    if entry and entry.target in ("enemy", "enemies"):
        values["target"] = enemy_of(caster)
    return link_to("cast", caster.edition.name, **values)


def is_second(part: Part, page: str) -> bool:
    """Whether a rule acts in a question when it is the enemy or the target that has it."""
    effects = [effect for effect in acting(part) if page in questions_of(effect)]
    if page not in WHEN_ATTACKED or not effects:
        return False
    return all((effect.hook in WHEN_ATTACKED[page]) != (effect.to == ENEMIES) for effect in effects)


def rule_questions(part: Part, model: Model) -> list[Facts]:
    """Each question that a rule can change, about a model that has it."""
    edition = model.edition.name
    changed = questions_changed(part) + [page for page, names in BUILT_IN.items() if part.name in names]
    if not changed and (part.tags or part.defence or part.kind is Kind.SPECIAL_STRIKE):
        changed = ["fight"]
    found = []
    for page in dict.fromkeys([*(page for page in LIKELIEST if page in changed), *changed]):
        values = roles_in(page, part, model)
        if values:
            label = SUFFERED[page] if is_second(part, page) else PAGES[page].title
            found.append(question(page, label, edition, **values))
    return found[:MOST_FOR_A_RULE]


def roles_in(page: str, part: Part, model: Model) -> dict[str, str]:
    """The models of a question. There are none if this model cannot take its part."""
    first, *second = PAGES[page].subjects
    if is_second(part, page):
        return {second[0]: model.text}
    if page == "shoot":
        shooter = armed_to_shoot(model)
        return {first: shooter, "target": enemy_of(model)} if shooter else {}
    if page == "cast":
        return {first: model.text, "power": model.powers[0].name, "will": "1"} if model.powers else {}
    if page == "thrown_rider" and not model.mount:
        return {}
    if page in ("mount_up", "jump_over") and model.mount:
        return {}
    if second:
        return {first: model.text, second[0]: enemy_of(model)}
    return {first: model.text}
