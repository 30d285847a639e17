"""The parts of model text that speak of more than the model: "near (…)", "army bonus (…)", "using (…)", "kills (…)"."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..rulebook.parts import Use
from ..support import limits
from ..support.errors import BadInput
from ..support.words import fold, listing, split
from .model import Model
from .outfit import Outfitter

BRACKETED = re.compile(r"(near enemy|near|army bonus(?:es)?|using|kills) ?\((.*)\)", re.IGNORECASE)
KILLS = re.compile(r"(\d{1,2}) kills?", re.IGNORECASE)
MOST_NEAR = 10


class Company:
    def __init__(self, outfitter: Outfitter, read: Callable[[str], Model]) -> None:
        self.outfitter, self.read = outfitter, read
        self.near: dict[str, list[Model]] = {"near": [], "near enemy": []}
        self.uses: list[str] = []
        self.kills = 0

    def takes(self, part: str) -> bool:
        """Take in a part, if it is one of these."""
        match = BRACKETED.fullmatch(f"kills ({kills[1]})" if (kills := KILLS.fullmatch(part)) else part)
        if not match:
            return False
        kind, inside = match[1].lower(), match[2].strip()
        if kind in self.near:
            if re.search(r"\bnear(?: enemy)? ?\(", inside, re.IGNORECASE):
                raise BadInput(f"'{part}': a model in 'near' cannot be near another. Name both, with ';' between them.")
            self.near[kind] += map(self.read, split(inside, ";") or [inside])
            limits.whole("The number of models in 'near'", len(self.near[kind]), 1, MOST_NEAR)
        elif kind == "using":
            self.uses.append(inside)
        elif kind == "kills":
            self.kills = limits.whole("Kills", int(inside[:9]) if inside.isdecimal() else inside, 0, 99)
        else:
            self.outfitter.join(inside)
        return True

    def around(self, model: Model) -> Model:
        if not (self.uses or self.kills or any(self.near.values())):
            return model
        near, enemies = map(tuple, self.near.values())
        model = replace(model, near=near, near_enemies=enemies, kills=self.kills)
        return replace(model, told_to_use=frozenset(use_named(name, model) for name in self.uses))


def use_named(typed: str, model: Model) -> Use:
    uses = list(dict.fromkeys(use for each in (model, *model.near) for use in each.options))
    found = [use for use in uses if fold(typed) in (fold(str(use)), fold(use.name))]
    found = found or [use for use in uses if fold(use.rule).startswith(fold(typed) or "?")]
    if len(found) != 1:
        choices = listing((f"'{use}'" for use in found or uses), "or")
        offer = f"Choose from {choices}." if uses else "None of its rules leaves a choice."
        raise BadInput(f"{model.name} cannot be 'using ({typed})'. {offer}")
    return found[0]
