"""Legal lists made from nothing, of many kinds, for a search to start from."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ...armies import Army
from ...armies.armoury import plain_name
from ...armies.legality.characters import company_problems
from ...armies.reading import plan_of
from ...battles.setup.forces import off_the_table
from ...battles.setup.shipped import FIELD_NAMES, field_list, shipped_lists
from ...rulebook.army_lists import Place
from ...rulebook.profile import Profile
from ...support.words import fold
from ..drafts.draft import Band, Draft, is_standard
from ..drafts.fitting import mended
from ..drafts.shop import Kit, Shop
from .changes import mounted

ON_HEROES = (0.25, 0.55)  # the least and the most of the points
MOST_TROOP_TYPES = 4
WITH_A_BANNER = 0.6
ON_A_MOUNT = 0.6
ANOTHER_HERO = 0.7


def our_lists(shop: Shop, home: str, points: int) -> Iterator[Draft]:
    """The lists that we ship of this army list, fitted to the points and the collection."""
    armoury = shop.armoury
    armies: list[Army | None] = [field_list(name, armoury) for name in FIELD_NAMES if fold(name) == home]
    for army in filter(None, [*armies, *shipped_lists(armoury.edition.name)]):
        if fold(army.army_list) == home and not off_the_table(army):
            draft = mended(Draft.of(plan_of(army), shop, points, Counter()))
            if draft:
                yield draft


def random_list(
    shop: Shop, home: str, points: int, kept: Sequence[Collection[Profile]], dice: random.Random
) -> Draft | None:
    """None if it turns out not to be legal. It has one unit of each set that is kept."""
    draft = Draft(shop, [], points, Counter())
    choose_heroes(draft, home, kept, dice)
    if not draft.bands:
        return None
    offered = list(dict.fromkeys(kit for band in draft.bands for kit in shop.troops(band.hero, draft.place(band))))
    troops = [kit for kit in offered if not is_standard(kit)]
    chosen = dice.sample(troops, min(len(troops), dice.randint(1, MOST_TROOP_TYPES)))
    companions = draft.companions()
    for units in kept:
        if able := [kit for kit in companions if kit.unit in units]:
            draft.add(dice.choice(able))
        elif able := [kit for kit in troops if kit.unit in units]:
            chosen.insert(0, dice.choice(able))
            draft.add(chosen[0])
    if not offered:
        for kit in dice.sample(companions, len(companions)):
            draft.take_on(kit, home)
    standards = [kit for kit in offered if is_standard(kit)]
    if standards and dice.random() < WITH_A_BANNER:
        draft.add(dice.choice(standards))
    draft.wanted = set(draft.models)
    mix = Counter({kit: dice.randint(1, 4) for kit in chosen})
    return draft if draft.balanced(mix) else None


def choose_heroes(draft: Draft, home: str, kept: Sequence[Collection[Profile]], dice: random.Random) -> None:
    heroes = draft.shop.heroes(home)
    for units in kept:
        add_one_of(draft, home, [kit for kit in heroes if kit.unit in units], dice)
    for names in draft.armoury.lists[home].required:
        wanted = set(map(plain_name, names))
        if wanted.isdisjoint(plain_name(band.hero) for band in draft.bands):
            add_one_of(draft, home, [kit for kit in heroes if plain_name(kit.name) in wanted], dice)
    for_troops = draft.limit * (1 - dice.uniform(*ON_HEROES))
    while len(draft.bands) < 2 or dice.random() < ANOTHER_HERO:
        budget = draft.spare - for_troops if draft.bands else draft.spare
        if not add_one_of(draft, home, [kit for kit in heroes if draft.shop.cost(kit, Place(home)) <= budget], dice):
            return
        plan = draft.plan()
        if any(company_problems(plan, draft.bands[-1].hero, plan.places[-1])) and len(draft.bands) > 1:
            unwelcome = draft.bands.pop().hero
            heroes = [kit for kit in heroes if kit.unit is not unwelcome]


def add_one_of(draft: Draft, home: str, heroes: Sequence[Kit], dice: random.Random) -> bool:
    taken = {plain_name(band.hero) for band in draft.bands if draft.armoury.is_unique(band.hero)}
    models = draft.models
    able = [
        kit for kit in heroes if plain_name(kit.name) not in taken and draft.shop.has_enough(models + Counter([kit]))
    ]
    if not able:
        return False
    band = Band(dice.choice(able), home)
    draft.bands.append(band)
    riding = mounted(draft, band.captain, band)
    if riding and dice.random() < ON_A_MOUNT:
        band.captain = riding[0]
    return True
