"""The restrictions on a whole army that the unit data has only in words.

Those on who follows whom are part of `Armoury.may_follow`, and those on the General of `Plan.standing`.
"""

from collections.abc import Iterator
from itertools import permutations

from ...rulebook.army_lists import ArmyList
from ...rulebook.restrictions import AtMost, Excludes, GeneralsOwn, Includes, Needs, Who
from ...support.words import counted, fold, listing
from ..plan import Entry, Plan
from .characters import not_together


def restriction_problems(plan: Plan, army: ArmyList) -> Iterator[str]:
    rules = plan.armoury.restrictions(army.key)
    for exclusion in rules.excludes:
        yield from exclusion_problems(plan, exclusion)
    for guard in rules.generals_own:
        yield from guard_problems(plan, guard)
    if rules.one_warband and not plan.may_be_one_warband(army):
        yield from joining_problems(plan, army)
    if plan.has_unknowns:  # any of them may be what the army lacks
        return
    for inclusion in rules.includes:
        yield from inclusion_problems(plan, army, inclusion)
    for need in rules.needs:
        yield from need_problems(plan, need)
    for limit in rules.at_most:
        yield from limit_problems(plan, army, limit)


def inclusion_problems(plan: Plan, army: ArmyList, rule: Includes) -> Iterator[str]:
    if rule.in_one_warband:
        sizes = (sum(entry.count for entry in band if plan.is_one_of(entry, rule.who)) for band in plan.bands)
        if max(sizes) < rule.in_one_warband:
            yield f"{army.name} must include a warband of at least {rule.in_one_warband} {rule.who} models."
    elif not plan.having(rule.who):
        yield f"{army.name} must include at least one {rule.who}."


def need_problems(plan: Plan, rule: Needs) -> Iterator[str]:
    if not plan.having(rule.one_of):
        for entry in plan.having(rule.who):
            yield f"{described(entry, rule.who)} can only be taken with {rule.one_of}."


def exclusion_problems(plan: Plan, rule: Excludes) -> Iterator[str]:
    ones = plan.having(rule.who)
    others = plan.having(rule.others) if ones else []
    for one, other in permutations(dict.fromkeys([*ones, *others]), 2):
        if one in ones and other in others:
            yield not_together(described(one, rule.who), described(other, rule.others))


def limit_problems(plan: Plan, army: ArmyList, rule: AtMost) -> Iterator[str]:
    if not is_exceeded(plan, rule):
        return
    most = counted(most_allowed(plan, rule), f"{rule.who} model")
    if rule.as_many_as:
        most += f" (one for each {rule.as_many_as})"
    elif rule.percent:
        most += f" ({rule.percent}% of its models)"
    yield f"{army.name} can have {most}, but has {plan.count(rule.who)}."


def is_exceeded(plan: Plan, rule: AtMost) -> bool:
    return plan.count(rule.who) > most_allowed(plan, rule)


def most_allowed(plan: Plan, rule: AtMost) -> int:
    if rule.as_many_as:
        return plan.count(rule.as_many_as)
    if rule.percent:
        return sum(plan.size(entry) for entry, _ in plan.entries()) * rule.percent // 100
    return rule.models


def guard_problems(plan: Plan, rule: GeneralsOwn) -> Iterator[str]:
    for number, (captain, *followers) in enumerate(plan.bands):
        if number != plan.general and plan.is_one_of(captain, rule.captain):
            for entry in followers:
                if plan.is_one_of(entry, rule.who):
                    yield f"{entry.name} can follow {captain.name} only if he is the General."


def joining_problems(plan: Plan, army: ArmyList) -> Iterator[str]:
    """In an army that cannot be one warband, a hero who could lead a warband must."""
    allowed = plan.armoury.restrictions(army.key).one_warband
    outsiders = dict.fromkeys(entry.name for entry, _ in plan.entries() if not plan.is_one_of(entry, allowed))
    for _, *followers in plan.bands:
        for entry in followers:
            if entry.unit and plan.armoury.room(entry.unit, army.key) and not plan.has_unknowns:
                yield f"{entry.name} cannot join another hero's warband in an army with {listing(outsiders)}."


def described(entry: Entry, who: Who) -> str:
    """A row's unit, with any of its options that a restriction is about."""
    options = [option.name for option in entry.options if any(fold(option.name) in sort for sort in who.sorts)]
    return f"{entry.name} with {listing(options)}" if options else entry.name
