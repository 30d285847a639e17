"""What goes with the player from one tab to the next: as much as still makes a question that answers."""

from collections.abc import Iterator
from itertools import combinations

from ...questions.question import QUESTIONS
from ...support.errors import BadInput
from ...support.words import listing, split
from ..asked import LISTS, Typed, address, cells_of, edition_in, filled, is_model_text
from ..pages import PAGES, Page
from .card_texts import with_count
from .form import cards_of, fields_of
from .model_cards import card_of, joined, read
from .submission import BETWEEN_ARMIES, choose_a_power, fight_heroes_to_the_death, tidied, typed_in

EVERYWHERE = ("edition", "readings")
SHARED = {  # settings that mean the same on several pages
    BETWEEN_ARMIES: ("route",),
    (*BETWEEN_ARMIES, "event", "build_list", "what_now"): ("scenario", "table"),
    ("battle", "what_now"): ("orders",),
    ("fight", "advise"): ("rounds",),
}


def models_for(old: Page, new: Page, role: int, typed: Typed) -> str:
    """A side's models, without the situations that only the old question knows. Some questions take just one."""
    edition = edition_in(typed)
    name = old.subjects[role]
    takes_several = new.parameters[new.subjects[role]].kind == "side"
    texts = []
    for card in cards_of(old, old.parameters[name], typed[name], edition):
        stores = [choice.part for menu in card.stores for choice in menu.choices if choice.ticked]
        known = card_of("", joined(card.unit, *card.ticked), edition, new.name, role).ticked
        near = f"near ({card.near})" if card.near else ""
        unit = with_count(card.unit, card.count) if takes_several else card.unit
        if "supporting" in known or "supporting" not in card.ticked:
            texts.append(joined(unit, *known, *stores, near, card.more))
    return "; ".join(texts if takes_several else texts[:1])


def subjects_for(old: Page, new: Page, typed: Typed) -> Typed:
    if old.subject_kind != new.subject_kind or "build_list" in (old.name, new.name):  # which starts from no list
        return {}
    found = {}
    for role, (before, name) in enumerate(zip(old.subjects, new.subjects, strict=False)):
        if before in typed and new.parameters[name].kind in LISTS:
            found[name] = typed[before][:1]
        elif before in typed:
            found[name] = [models_for(old, new, role, typed)]
    return found


def answers(page: Page, typed: Typed) -> bool:
    """A list goes along even if it needs mending, but model text may be no list."""
    fields = fields_of(page, typed)
    if page.subject_kind == "list":
        unread = (each.text for field in fields for each in field.lists if each.error)
        return not any(is_model_text(text, edition_in(typed)) for text in unread)
    if any(field.errors for field in fields):
        return False
    if page.name == "worth":
        model, _ = read(typed["unit"][0], edition_in(typed))
        return bool(model and model.profile)
    if not page.sweeps or page.name == "fight":  # these are too long to try, and take any models
        return True
    try:
        cells_of(QUESTIONS[page.name], typed | {"method": ["exact"]}).jobs[0].ask()
    except BadInput:
        return False
    return True


def question_with(page: Page, given: Typed) -> Typed:
    typed = page.start | given
    if "caster" in given:
        choose_a_power(typed)
        typed.pop("will")
    if page.name == "fight" and "rounds" not in given:
        fight_heroes_to_the_death(page, typed)
    return tidied(page, typed)


def carried(old_name: str, new_name: str, form: Typed) -> Iterator[dict[str, str]]:
    """A task: the address of the question as it is left, that of the next, and a note on what stays behind."""
    old = PAGES[old_name]
    new = PAGES[new_name]
    left = typed_in(old, form)
    typed = filled(left)
    shared = [name for pages, names in SHARED.items() if {old_name, new_name} <= set(pages) for name in names]
    settings = {name: typed[name] for name in (*EVERYWHERE, *shared) if name in typed and name in new.parameters}
    subjects = subjects_for(old, new, typed)
    choices = (names for size in range(len(subjects), -1, -1) for names in combinations(subjects, size))
    questions = (question_with(new, settings | {name: subjects[name] for name in names}) for names in choices)
    question = next((each for each in questions if answers(new, each)), new.start)
    behind = [
        split(text, "+")[0]
        for name, (text,) in subjects.items()
        if split(text, "+") and question.get(name) != tidied(new, {name: [text]}).get(name)
    ]
    note = f"{listing(behind)} cannot be in this question, which starts with an example instead." if behind else ""
    yield {"left": address(old_name, left), "address": address(new_name, question), "note": note}
