"""Every verb does something at every point that takes it, and every modelled entry changes some result."""

import pytest
from scenes import BOOK, changes_a_result

import mesbg_stats as m
from mesbg_stats.rulebook.book import References, Rulebook
from mesbg_stats.rulebook.editions import EDITIONS
from mesbg_stats.rulebook.entries import read_part
from mesbg_stats.rulebook.hooks import HARMS, HOOKS, TABLE_VERBS
from mesbg_stats.rulebook.parts import Kind
from mesbg_stats.rulebook.standing import acting, questions_of

TRIED = {"grant": ["Mighty Blow"], "free": ["Heroic Strike", "Heroic March"], "allows": ["Heroic Strike"]}
# A verb that only qualifies another is tried beside that one, and compared with that one alone.
BESIDE = {
    "per": {"add": 1},
    "up_to": {"add": 1, "per": "extra enemy"},
    "might_helps": {"save": 6},
    "roll": {"regain": "will"},
}
BESIDE_AT = {
    ("siege", "reroll"): {"scatter": 6},
    ("to hit", "two_dice"): {"shots": "D6"},
    ("slaying", "or_fate"): {"regain": "wounds"},
    ("instead of strikes", "supporters"): {"hits": 1, "strength": 4, "each": True},
    ("shot", "unless_fate"): {"inflicts": "paralysed"},
}
HIT = {"hits": 1, "strength": 4}


def values_to_try(hook, name, verb):
    if name in TRIED and (verb.values is str or isinstance(verb.values[0], str)):
        return [[value] for value in TRIED[name]]
    if name == "forbid" and hook == "heroic action":
        return [["Heroic Strike"], ["all"]]
    numbers = [value for value in verb.values if type(value) is int]
    words = [[value] for value in verb.values if type(value) is not int]
    return [*words, *([[numbers[len(numbers) // 2], numbers[-1], numbers[0]]] if numbers else [])]


VERBS = [
    pytest.param(hook, name, values, id=f"{hook}-{name}-{values[0]}")
    for hook in HOOKS
    if HOOKS[hook].questions
    for name, verb in HOOKS[hook].verbs.items()
    if name not in TABLE_VERBS.get(hook, ())
    for values in values_to_try(hook, name, verb)
]


def house_rule(hook, verbs, **more):
    effect = {"on": hook, **verbs, **more, **({"option": True} if hook == "instead of strikes" else {})}
    return read_part({"name": "House rule", "effect": effect}, (), References(BOOK, ()))


@pytest.mark.parametrize(("hook", "verb", "values"), VERBS)
def test_a_verb_changes_a_result_at_each_hook_that_takes_it(hook, verb, values):
    harm = hook in HARMS and verb not in ("wounds", "inflicts", "unhorses", "drains", "ends", "margin")
    beside = {"wounds": 1} if harm and hook == "after wounding" else HIT if harm else BESIDE.get(verb, {})
    beside = BESIDE_AT.get((hook, verb), beside)
    aura = {"to": "other friends", "within": 3} if values == ["source"] else {}
    alone = house_rule(hook, beside) if beside and verb not in beside else None
    edition = "2018" if values == ["special strikes"] else "2024"
    parts = [house_rule(hook, {**beside, verb: value}, **aura) for value in values]
    assert any(changes_a_result(part, part.effects[-1], edition, instead=alone) for part in parts)


# These act only where a single question cannot see it, or only beside a rule that these scenes lack.
UNSEEN = {
    "Banners of Carn Dûm": "it lengthens a range",
    "Dunlending Pride": "it lengthens a range",
    "Spear & Shield": "the Iron Shield's own entry says the same",
    "The Dragon Emperor's Glaive": "no mounted model can support",
    "The Heir of Isildur": "its sword is handed over as model text is read, which test_rules.py tries",
    "Go back to the void, from whence you came!": "it needs Banishment, with which test_rules.py tries it",
    "Chittering Hordes": "it needs a friend with the same rule",
    "Death!": "it needs Théoden and best play, and test_battle_special_rules.py tries it",
    "Swift Reload": "it needs a bolt thrower",
    "If you think I'm giving you a weapon Dwarf, you are sorely mistaken": "it only sets Vengeful Fury aside",
}


def modelled(edition):
    book = Rulebook(EDITIONS[edition])
    parts = (book.part_of(each) for each in book.entries() if edition == "2024" or "in_2018" in each.entry)
    return [part for part in parts if part.name not in book.edition.forbids and any(map(questions_of, acting(part)))]


@pytest.mark.parametrize("edition", ["2024", "2018"])
@pytest.mark.slow
def test_each_modelled_entry_changes_some_result(edition):
    def does_something(part):
        if part.kind is Kind.POWER:
            marks = ("W2 Fate1 + Spirit + in rocks", "horse + W2", "W3 + Swarm")
            casts = (
                m.cast("Will1", mark, power=part.name, casting_value=2, method="exact", edition=edition)
                for mark in marks
            )
            lasting = any(effect.get("inflicts") for effect in part.effects)
            return lasting or any(
                each.mean("wounds") + each.mean("target_fate_spent") + each.chance("unhorsed") for each in casts
            )
        return any(changes_a_result(part, effect, edition) for effect in acting(part) if questions_of(effect))

    assert [part.name for part in modelled(edition) if part.name not in UNSEEN and not does_something(part)] == []
