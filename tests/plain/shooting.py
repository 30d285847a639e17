"""A volley by archers with no Might."""

from .soldier import Soldier, held, needs, side

STRENGTHS = {"sling": 1, "bow": 2, "blowpipe": 2, "Elf bow": 3, "crossbow": 4}


def gets_past(roll, archer, score):
    return roll() >= score or (archer.has("Take Aim") and roll() >= score)


def wounds(roll, archer, victim):
    target = needs(next(STRENGTHS[weapon] for weapon in STRENGTHS if archer.has(weapon)), victim.stats["D"])
    for need in target:
        face = roll()
        banes = archer.has("Bane of Kings") and archer.edition == "2024"
        if (face == 1 and archer.has("Poisoned Attacks", "blowpipe")) or (face < need and banes):
            face = roll()
        if face < need:
            return False
    return bool(target)


def shoot(roll, shooters, target, in_the_way=(), passenger=None, edition="2024"):
    target, passenger, friends = Soldier(target, edition), passenger and Soldier(passenger, edition), 0
    for archer in side(shooters, edition):
        for _ in range(2 if archer.has("Expert Shot") or (archer.has("sling") and not archer.has("moved")) else 1):
            if not target.wounds or roll() < held(archer.stats["Sv"] + archer.has("moved")):
                continue
            if not all(gets_past(roll, archer, score) for score in in_the_way):
                continue
            if target.has("in combat") and not gets_past(roll, archer, 4):
                friends += 1
                continue
            victim, seated = target, target.mount
            if seated and (archer.has("at the mount") if archer.has("Sharpshooter") else roll() < 4):
                victim = target.mount
            elif seated and passenger and passenger.wounds and roll() < 4:
                victim = passenger
            if wounds(roll, archer, victim):
                (target.wound_mount if victim is seated else victim.wound)(roll)
            if seated and not seated.wounds:
                target.throw(roll)
            if seated and not (seated.wounds and target.wounds) and passenger and roll() == 1:
                passenger.hit(roll, 3)
    return {
        "slain": not target.wounds,
        "wounds": target.stats["W"] - target.wounds,
        "unhorsed": target.rode and not target.mount,
        "passenger_slain": bool(passenger and not passenger.wounds),
        "friends_hit": friends,
    }
