"""The keywords of profiles, and the tags by which wargear and rules say what they count as."""

RACES = (
    "Man, Elf, Dwarf, Hobbit, Wizard, Orc, Goblin, Uruk-hai, Troll, Spirit, Ringwraith, Spider, Ent, Eagle, Dragon, "
    "Drake, Bear, Bat, Ogre, Mûmak, Warg"
)
FACTIONS = (
    "Gondor, Rohan, Arnor, Dunharrow, Fellowship, Shire, Rivendell, Lothlórien, Mirkwood, Erebor, Khazad-dûm, "
    "Iron Hills, Dale, Lake-town, Mordor, Isengard, Moria, Angmar, Gundabad, Dunland, Easterling, Haradrim"
)
UNIT_TYPES = "Infantry, Cavalry, Monster, Beast, War Beast, Chariot, Siege Engine, Hero, Warrior, Elite, General"
RARE = (  # a player's keyword that is a slip away from one of these is taken as the player's own
    "Bird, Dog, Kraken, Great Beast, Swarm, Unique, Harad, Beorning, Black Dragon, Blackroot Vale, Bree, Carn Dûm, "
    "Corsair, Dol Amroth, Dol Guldur, Drúadan, Dúnedain, Fangorn, Goblin-town, Khand, Lamedon, Lossarnach, Mahûd, "
    "Misty Mountains, Númenor, Ruffian, Thorin's Company, Trollshaws, Umbar, White Council"
)
RARE_KEYWORDS = tuple(RARE.split(", "))
KEYWORDS = (*f"{RACES}, {FACTIONS}, {UNIT_TYPES}".split(", "), *RARE_KEYWORDS)

TAGS = (
    *("any armour", "any shield", "any bow", "any banner", "Mithril", "thrown", "fiery", "banishing"),
    *("melee", "one hand", "two hands", "support", "parries", "Elven", "master-forged"),
    *("sword", "axe", "hammer", "club", "flail", "natural"),
    *("moving", "holding", "elemental", "disheartening"),  # kinds of magical power
    "helpless",  # it cannot use its active rules
)
