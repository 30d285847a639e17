"""Scenes made to order: models that meet an effect's conditions, in each question that asks about its point."""

from dataclasses import dataclass, field, replace

from pytest import approx

import mesbg_stats as m
from mesbg_stats.models.outfit import with_its_rules
from mesbg_stats.rulebook.book import Rulebook
from mesbg_stats.rulebook.editions import EDITIONS
from mesbg_stats.rulebook.hooks import HOOKS
from mesbg_stats.rulebook.keywords import KEYWORDS
from mesbg_stats.rulebook.parts import Kind
from mesbg_stats.rulebook.profile import Power, Profile
from mesbg_stats.rulebook.standing import questions_of

BOOK = Rulebook(EDITIONS["2024"])
CARRIED = {
    "any shield": "shield",
    "any bow": "bow",
    "any armour": "armour",
    "Elven": "Elven hand weapon",
    "thrown": "throwing weapons",
    "missile": "bow",
    "melee": "hand weapon",
    "support": "spear",
    "mounted": "horse",
    "Cavalry": "horse",
    "two-handed": "two-handed weapon",
    "shielding": "shield + shielding",
    "supporting": "spear + supporting",
    "in shieldwall": "shield + Shieldwall + in shieldwall",
    "weaker": "S2",
    "Hatred": "Hatred (Elf)",
    "Poisoned Attacks": "Poisoned Attacks (whip)",
    "Throw Stones": "Throw Stones (S3)",
    "Ancient Enemies": "Ancient Enemies (Elf)",
    **dict.fromkeys(("on foot", "small", "Infantry", "caster", "wounded", "outnumbered", "able to Strike"), ""),
}
# What else the model and its enemy need, for each point to have something to act on.
HURT = [("W3 Fate1 Will3", "A2 S5"), ("W1 Will2", "A2 S5 + Drain Soul"), ("W4 Might1", "S5 + Drain Soul")]
BRINGS_OUT = {
    "strike": [
        ("A2", "D6 W4"),
        ("", "D9 W2"),
        ("A2", "D6 W3 + behind barrier"),
        ("A2", "2x D4 W2"),
        ("shield + shielding", ""),
    ],
    "struck": [("D4 W2", "A2"), ("W2", "A2 + Blades of the Dead")],
    "duel": [("A2", "A2"), ("", "A3 + Elven hand weapon"), ("two-handed weapon", ""), ("banner", ""), ("", "2x F3")],
    "fight": [("F5", "F5"), ("F3", "F5"), ("F3", "F4"), ("F7", "F7"), ("F3", "F3")],
    "strength": [("", "D5"), ("", "D6"), ("S3", "S6 D6"), ("S8", "D9")],
    "attacks": [("A2 W3", "W6"), ("", "2x A3 W3"), ("", "3x W2"), ("horse + charging", "W4"), ("", "horse + charging")],
    "defence": [("D4", "S3"), ("D5", "S3"), ("D4", "S2"), ("D5", "S2")],
    "wounded": HURT,
    "fate": HURT,
    "mount wounded": [("horse + Fate1", "A2 + at the mount")],
    "knocked down": [("W2", "horse + charging")],
    "heroic action": [
        ("", "F4"),
        ("F3", "F3 Might1 + Heroic Strike"),
        ("Might1 + Heroic Strike", "F4"),
        ("Might1 + Heroic March", ""),
    ],
    "model": [
        ("W2", "horse + charging"),
        ("trapped", ""),
        ("spear + supporting", ""),
        ("supporting", ""),
        ("shielding", ""),
    ],
    "slaying": [
        ("W2 Will3 Might1 + Will of Evil", "2x F4"),
        ("A2 Will2 + Will of Evil", "3x D2"),
        ("W3", "3x D2"),
        ("Fate1 Will1", "3x D2"),
    ],
    "refund": [("Might1", "F4"), ("Might1 + Heroic Strike", "F4")],
    "after strikes": [
        ("A2 W2", "W3"),
        ("horse", "2x W3"),
        ("horse + Might1", "W3 + trapped"),
        ("", "W3 + behind barrier"),
    ],
    "missed": [("", "A2 W3"), ("W2", "2x W2")],
    "slain": [("", "W2"), ("", "2x W2"), ("", "W2 + trapped"), ("", "W2 + behind barrier")],
    "fading": [("W2 Will2 + Will of Evil", "W3"), ("W2 Will1", "W3")],
    "support": [("spear + supporting", "")],
    "before strikes": [("A2", "W3"), ("horse + charging", "W3"), ("W2", "horse + charging"), ("", "2x W2")],
    "courage": [("", ""), ("near Harbinger", ""), ("Fearless", ""), ("C9", "")],
    "intelligence": [("", "Invisible")],
    "after wounding": [("A2 W2", "W3"), ("A3 W2", "2x W2"), ("A2 W2", "W3 Fate2")],
    "shot at": [("", "Might1"), ("in combat", ""), ("W3", "")],
    "to hit": [("", "W9"), ("moved", "W9"), ("in combat", "W9")],
    "shot": [("", "D5 W3"), ("", "D4 W3"), ("", "D9 W3"), ("", "horse + W2"), ("", "horse + W2 Fate1")],
    "in the way": [("", ""), ("", "horse")],
    "cast": [("Will2", "Will1"), ("Will1", "Will1")],
    "resist": [("Will1", "Will2")],
    "power": [("Will2", "W2 Fate1"), ("Will2", "horse + W2")],
    "might": [("W2 Fate1", "A2")],
    "profile": [("W1 Will1 + Will of Evil", "A2 W3")],
    "terrain": [("", ""), ("horse", "")],
    "move": [("", ""), ("heavy object", "")],
}
BRINGS_OUT["model"] += [
    ("shield + in shieldwall", ""),
    ("Set Ablaze + W2", ""),
    ("", "S6 + Monster + Rend"),
    ("sword + Feint", ""),
]
BRINGS_OUT["strike"] += [("unarmed", ""), ("A2 + horse + lance + charging", "W4"), ("Warg", "D6")]
HARMED = [("A2 W2", "W3"), ("W2", "2x W3"), ("W2", "horse + W3"), ("Might1", "W3")]
BRINGS_OUT["instead of strikes"] = [*HARMED, ("W3", "3x S6"), ("", "W3; spear + supporting")]
SPECIAL = {  # entries that act only beside some other part
    "two-handed": [("hand-and-a-half weapon", "")],
    "Heroic Defence": [("Might1", "")],
    "Heroic Accuracy": [("Might1", "")],
    "Hurl": [("Monster + S6", "W2")],
    "Barge": [("Monster + S6", "W2")],
    "mattock": [("two-handed weapon", "")],
    "Feral Charge": [("S4", "W3")],
    "Phalanx": [("pike", "")],
    "Ash": [("Throw Stones (S3) + moved", "")],
    "A Light in the Dark": [("at night", "at night")],
    "Chittering Hordes": [("supporting", "")],
    "White Sword of Gondor": [("two-handed weapon", "W3")],
    "Gandalf Without His Staff": [("Staff of Power", "")],
}
ROUTES = (
    "woods 5",
    "rocks 5",
    "shallow 5",
    "difficult 5",
    "wall 1.2, river 3, gap 1 depth 3, cliff 4",
    "open 13",
    "river 4",
)
POWER_THAT_IS = {"moving": "Compel", "elemental": "Writhing Vines", "disheartening": "Drain Courage"}
FACTS = {"hampered": "in difficult terrain"}


@dataclass
class Cast:
    """A model being dressed for a scene."""

    parts: list = field(default_factory=list)
    name: str = ""
    keywords: list = field(default_factory=list)
    near: list = field(default_factory=list)
    fields: dict = field(default_factory=dict)

    def meet(self, traits):
        for trait in traits:
            if trait.kind == "named":
                self.name = self.name or trait.name
            elif trait.name in KEYWORDS and trait.name not in CARRIED:
                self.keywords.append(BOOK.find(trait.name))
            elif trait.name in POWER_THAT_IS:
                self.keywords.append(BOOK.find(POWER_THAT_IS[trait.name], Kind.POWER))
            elif trait.name == "kills":
                self.parts.append(f"kills ({trait.number})")
            elif trait.kind in ("least", "most"):
                self.fields[trait.name] = trait.number
            else:
                self.parts.append(CARRIED.get(trait.name, trait.name))

    def model(self, extra, edition, part=None):
        model = m.parse_model(" + ".join(filter(None, [extra or "A1", *dict.fromkeys(self.parts)])), edition)
        profile = Profile(self.name or "Somebody", powers=(Power("Transfix", 4),))
        near = tuple(each.model("", edition) for each in self.near)
        model = replace(model, parts=(*model.parts, *self.keywords), profile=profile, near=near, **self.fields)
        if not part:
            return model
        model = replace(model, will=model.will or 3 * bool(part.cost.will))
        model = replace(model, parts=tuple(each for each in model.parts if each != part))
        model = replace(model.with_part(part), told_to_use=model.told_to_use.union(part.options[:1]))
        return with_its_rules(model, {})


class Stage:
    """The model that an effect is for, its friends and its enemy."""

    def __init__(self, effect):
        self.effect, self.model, self.enemy, self.friends, self.enemies = effect, Cast(), Cast(), [], []
        self.owner = {"self": self.model, "enemies": self.enemy}.get(effect.to) or Cast()
        for condition in effect.when:
            self.meet(condition, self.model, self.enemy)
        for condition in effect.provided:
            self.meet(condition, self.owner, self.model if effect.to == "enemies" else self.enemy)

    def meet(self, condition, own, other):
        if not condition.wanted:
            if condition.fact in ("alone", "one on one") or condition.text == "not on foot":
                self.friends.append(Cast()) if condition.fact else own.parts.append("horse")
            return
        if condition.fact == "at a mount":
            striker, rider = (own, other) if self.effect.hook in ("strike", "shot") else (other, own)
            striker.parts += ["at the mount", "Sharpshooter"]
            rider.parts.append("horse")
        elif condition.fact == "two supporters":
            self.friends += [Cast(["pike + supporting"]), Cast(["pike + supporting"])]
        elif condition.fact == "for Terror":
            other.parts.append("Terror")
        elif condition.fact:
            own.parts.append(FACTS.get(condition.fact, ""))
        else:
            self.subject(condition, own, other).meet(condition.selector[0])

    def subject(self, condition, own, other):
        new = Cast()
        if any(trait.name == "outnumbered" for trait in condition.traits):
            (self.friends if "enemy" in condition.subject else self.enemies).append(Cast())
        if condition.subject in ("", "with") or "enemy" in condition.subject:
            return other if "enemy" in condition.subject else own
        if condition.subject == "supported friend":
            own.parts.append("spear + supporting")
        new.parts += ["spear + supporting"] * (condition.subject == "supporter")
        (own.near if condition.subject.startswith("within") else self.friends).append(new)
        return new

    def sides(self, extras, edition, part):
        def dressed(cast, extra=""):
            return cast.model(extra, edition, part if cast is self.owner else None)

        model, friends = dressed(self.model, extras[0]), [*map(dressed, self.friends)]
        if self.effect.to in ("friends", "other friends") and self.effect.within:
            owner = dressed(self.owner, "Will3 C4")
            model = replace(model, near=(*model.near, owner), told_to_use=owner.told_to_use)
        elif self.effect.to in ("friends", "other friends"):
            friends.append(dressed(self.owner, "Will3"))
        if model.has("supporting") and not friends:
            friends.append(dressed(Cast()))
        first, *others = extras[1].split("; ")
        enemies = [dressed(self.enemy, first), *map(dressed, self.enemies), *(dressed(Cast(), each) for each in others)]
        return [model, *friends], enemies


def armed(side):
    bow = m.parse_model("bow", side[0].edition.name).parts[-1]
    return [each if any(part.missile for part in each.parts) else each.with_part(bow) for each in side[:1]]


def calls(question, ours, theirs):
    """Each way to put a question about these models."""
    model, enemy = ours[0], replace(theirs[0], count=1)
    casters = [replace(each, will=max(1, each.will)) for each in (model, enemy)]
    if question in ("wound", "shoot"):
        prepare, more = (armed, {"in_the_way": ["model"]}) if question == "shoot" else (list, {})
        return [((prepare(ours), theirs), more), ((prepare(theirs), ours), more)]
    return {
        "fight": [((ours, theirs, 3 if model.will else 2), {"play": "eager"})],
        "cast": [(pair, {"casting_value": 4}) for pair in (casters, casters[::-1])],
        "charge": [((model, enemy, "open 3"), {}), ((enemy, model, "open 3"), {})],
        "courage": [((replace(model, near_enemies=(enemy,)),), {})],
        "cross": [((model, route), {"turns": 4}) for route in ROUTES],
        "thrown_rider": [((replace(model, mount=m.parse_model("horse").mount),), {})],
    }.get(question, [])


def answer(question, arguments, keywords):
    try:
        result = getattr(m, question)(*arguments, method="exact", **keywords)
    except m.Impossible:
        return {"impossible": 1}
    return result.figures | {
        words: any(words in note for note in result.notes) for words in ("not list", "leaves the target")
    }


def changes_a_result(part, effect, edition="2024", instead=None):
    """Whether some question is answered differently without the part's effects, in a scene made for one of them."""
    stage, idle = Stage(effect), instead or replace(part, effects=())
    part = replace(part, effects=tuple(each for each in part.effects if each.option in (None, effect.option)))
    asked = sorted(questions_of(effect) or HOOKS[effect.hook].questions.split(), key=("wound", "fight").__contains__)
    for each in (*BRINGS_OUT.get(effect.hook, HARMED), *SPECIAL.get(part.name, ())):
        try:
            scenes = [stage.sides(each, edition, one) for one in (part, idle)]
        except m.Impossible:
            continue
        for question in asked:
            for with_it, without in zip(*(calls(question, *scene) for scene in scenes), strict=True):
                if answer(question, *with_it) != approx(answer(question, *without)):
                    return True
    return False
