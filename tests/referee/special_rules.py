"""The special rules that excuse what would otherwise be a foul, by the start of their names.

A replay lists a model's rules, but not whether their conditions hold. So each is taken to hold throughout.
"""

# Moving
FASTER = ("Swift Gallop", "Relentless March", "Their pace has quickened", "Water Dweller")
DRUMS = ("War Drum",)
CHARGES_AFTER_A_MARCH = ("The Dwarves, they're rallying",)
CHARGES_OUT_OF_SIGHT = ("Fell Sight",)
MOVES_AFTER_BALKING = ("Live to fight another day",)
SCURRIES = ("Swift Movement",)
GOES_ANYWHERE = (
    *SCURRIES,
    "Spectral Walk",
    "Soft and quick",
    "Tom is Master",
    "River-daughter",
    "Waypoints",
    "Council of the Wise",
    "Masters of the Wild",
    "Hunt Master",
)
WANDERERS = ("Masters of Terrain", "Fear! Fire! Foes!", "Traverse the Wilderness", "Relentless Hunters")
AT_HOME_IN = {
    "woods": (
        *WANDERERS,
        "Woodland Creature",
        "Experienced Trackers",
        "Through the Forest",
        "Swift Gallop",
        "Gifts of Galadriel",
        "We do not stop",
        "Relentless March",
        "Their pace has quickened",
        "You do not know Pain",
    ),
    "rocks": (*WANDERERS, "Mountain Dweller", "Long March", "This city was once the jewel", "Skittering Warriors"),
    "shallow": ("Water Dweller",),
    "rough": (),
}
SURE_FOOTED_MOUNT = ("Lord of the Mearas", "The Palanquin")

DRIVES = (
    "A Fell Light",
    "Visions of Terror",
    "Temptation of Sauron",
    "Enchanting Song",
    "Do not talk to me",
    "Broken Mind",
)

# Heroic actions and magic
FOILS = ("Sap Fortitude", "Sharkey's Spy")
CASTS_FOR_NOTHING = ("Screech of the Nazgul",)
LANTERNS = ("The Light of Earendil", "Dwarven Mirrors", "A Light in the Dark")

# Shooting
UNERRING = ("Deadly Shot", "Pinpoint Shot", "Rapid Fire (Bolt Thrower)", "Tentacles", "Grasping Tentacles")
SHOOTS_IN_COMBAT = (*UNERRING, "On the Hunt")
SHOOTS_AFTER_A_FULL_MOVE = ("On the Hunt", "Goblin Projectile", "Grasping Tentacles")
KEPT_TO_THROW = ("Shield Throw", "Smoke Bombs")
DRAGS = ("Fiery Lash", "Tentacles", "Grasping Tentacles")
STANDS_CLEAR = ("Colossal Frame",)
SHOOTS_FURTHER = ("Give them a Volley",)
SHOOTS_AGAIN = ("Orc Archers", *SHOOTS_IN_COMBAT, "Expert Shot", "Rapid Fire", "sling")

# Fighting and Breaking
SUPPORTS_WITHOUT_A_SPEAR = ("Chittering Hordes", "Spear Mastery")
NEVER_TRAPPED = ("Swarm", "Preternatural Agility")
KEEPS_FRIENDS_FROM_TRAPS = ("Troll Cunning",)
NEVER_BROKEN = ("The power of the Ring could not be undone", "You have my sword", "Dominion of the Balrog")
BREAKS_ITS_ARMY = ("The power of the Ring could not be undone", "Dominion of the Balrog")
HOLDS_ITS_GROUND = ("Immovable Object", "Resolute Fighter")
MAKES_WAY_IN_PAIRS = ("Phalanx",)
RISES = ("Unholy Resurrection",)

# Odd ways to come, go and score
SEE_THE_INVISIBLE = ("Will of Evil", "Ringwraith", "The One Ring (Sauron)")
RIDES_ON = ("Impaler", "Majestic Steed", "Impact Charge")
AMBUSHES = ("Ambush", "Mercenary Ambush")
CHARGES_AS_IT_ARRIVES = ("Ambush",)
CALLS_ALL = ("The Goblin King's Command",)
SHIELDS_THE_GENERAL = ("Line of Command",)
