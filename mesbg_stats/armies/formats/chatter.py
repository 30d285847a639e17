"""What surrounds a list when it is copied from a post: the forum's furniture, sign-offs, and remarks in its rows."""

import re
from collections.abc import Callable

from ...support.words import split

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
FURNITURE_PATTERNS = (
    r"(?:posts?|post count|messages|threads|topics|replies|comments|views|likes|reputation|rep|karma|rank|age|gender"
    r"|location|from|occupation|interests|status|awards|reaction score|trophy points|record|w/[ld]/[ld]|tags?"
    r"|author|player|event|tournament|venue|club|opponent"
    r"|labels|subject|sent|date|own(?:ed)?|collection|wish ?list|to (?:buy|paint))(?: ?:| #?\d)",
    r"(?:joined|registered|member since|posted|submitted|published|edited|sent from|last (?:edit|seen|active|online))",
    r"(?:(?:total|models|minis|points|fully) )?(?:(?:un)?painted|bought|owned)\b(?! (?:as|in the|like))",
    r"\d[\d,.]*k? ?(?:more |new )?(?:repl(?:y|ies)|comments?|likes?|views?|posts?|shares?|(?:up)?votes?|reactions?"
    r"|responses?|answers?|reposts?|retweets?|bookmarks?|downloads?|readers?|messages?|notifications?"
    r"|wins?|loss(?:es)?|draws?|games?|people|users?|members?|online|stars?|kudos|followers|subscribers|tournaments?|photos?|attachments?)\b",
    r"(?:(?:reply|quote|like|share|report|save|follow|award|top|back to top|offline|online|log ?in|sign up)\W*)+$",
    r"(?:(?:new|senior|junior|active|well-known) )?(?:member|moderator|administrator)$",
    r".{0,40}\b(?:\d+ ?|an? )(?:s|m|h|d|y|sec|min|hr|mo|yr|second|minute|hour|day|week|month|year)s?\.? ago\b",
    r".{0,60}\b(?:wrote|said|says|liked? this(?: post)?)\W*$",
    r".{0,40}\b\d\d?:\d\d(?::\d\d)? ?(?:[ap]m\b|utc|gmt|$)",
    rf"(?:\w+day,? )?(?:\d\d?(?:st|nd|rd|th)? {MONTH}|{MONTH} \d\d?(?:st|nd|rd|th)?|{MONTH}),? \d{{4}}\W*$",
    r"(?:\d\d?[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d)\W*$",
    r"[^(\[,-]*\b(?:(?:models|minis) painted|(?:painted|bought) (?:this|last|so far|to date|in \d{4}))\b",
    r"(?:written )?by \w+(?: \w+)?$",
    r"(?:[ur]/|@)[a-z]\S*$|page \d+ of \d+",
)
FURNITURE = re.compile("|".join(FURNITURE_PATTERNS), re.IGNORECASE)
SIGN_OFF = re.compile(
    r"\W*(?:(?:many|kind|best|warm) )?(?:cheers|thanks|thank you|thx|tia|regards|wishes|yours|sincerely|signed"
    r"|all the best|take care|much obliged|(?:love|bye|goodbye|farewell|nam[aá]ri[eë]|peace|later)\W*$"
    r"|happy (?:\w*gaming|painting|hobbying)|good luck|(?:best|ta)\W*$)\b(?:\W+\w+){0,6}\W*",
    re.IGNORECASE,
)
GREETING = re.compile(r"(?:hi|hello|hey|greetings|good (?:morning|afternoon|evening))\b", re.IGNORECASE)
CLOSING = re.compile(
    r"\?|\b(?:think|thoughts|feedback|advice|suggestions?|comments?|welcome|appreciated|let me know|opinions?)\b",
    re.IGNORECASE,
)
PROXY = re.compile(
    r"\b(?:prox(?:y|ies|ied|ying)|(?:stand(?:s|ing)?|fill(?:s|ing)?|subb(?:ed|ing))[ -]ins?|count(?:s|ing)?[ -]as"
    r"|3d[ -]?print\w*|printed|recasts?|third[ -]party|stl"
    r"|represent\w*|conver(?:ted|sions?)|kit-?bash\w*|(?:un)?painted|modell?ed|sculpts?|borrow\w*|substitut\w*"
    r"|using (?:my|some|the|old|[a-z -]+ with)|played by|ignore"
    r"|(?!(?:per|each|all|one|two|some|other|total) )[a-z]+ (?:model(?! count)|minis?|miniatures?|figures?)"
    r"|(?:the|my|old) models)\b",
    re.IGNORECASE,
)
AFTERTHOUGHT = re.compile(
    r"\b(?:really|actually|maybe|perhaps|possibly|could|would|if|until|used to|was|were|previously|originally"
    r"|considering|thinking|(?:might|may|will) (?:swap|add|drop|give|take|change|try|get|buy|be))\b"
    r"|^(?:not|i(?:'\w+)?) ",
    re.IGNORECASE,
)
ALTERNATIVE = re.compile(r" (?:instead of|rather than) [a-z ]+", re.IGNORECASE)
BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
TRAILING = re.compile(r"(?: - |[,;] | // | <-+ ?)([^()\[\],;]*)$")
FIGURE = re.compile(r"\d+ ?(?:p|pts?|points?)?|(?:my |the )?(?:army )?(?:general|leader)|x ?\d+", re.IGNORECASE)


def is_furniture(text: str) -> bool:
    """Whether a forum, and not the player, wrote a line; or it is a tally of the player's hobby."""
    return bool(FURNITURE.match(text))


def without_remarks(text: str, names_another_unit: Callable[[str], bool]) -> tuple[str, list[str]]:
    """A row without what it says of proxies, paint and second thoughts, which arms no model; and those remarks."""
    remarks: list[str] = []

    def is_a_remark(piece: str) -> bool:
        return bool(PROXY.search(piece) or AFTERTHOUGHT.search(piece)) or names_another_unit(piece)

    def kept_in(brackets: re.Match[str]) -> str:
        pieces = split(brackets[1].replace(";", ","), ",")
        start = next((place for place, piece in enumerate(pieces) if is_a_remark(piece)), None)
        if start is None:
            return brackets[0]
        figures = [piece for piece in pieces[start:] if FIGURE.fullmatch(piece)]
        remarks.append(", ".join(piece for piece in pieces[start:] if piece not in figures))
        kept = ", ".join([*pieces[:start], *figures])
        return f"({kept})" if kept else ""

    text = BRACKETS.sub(kept_in, ALTERNATIVE.sub("", text)).strip()
    trailing = TRAILING.search(text)
    if not trailing or re.search(r"\d", trailing[1]):
        return text, remarks
    if PROXY.search(trailing[1]) or (text[0].isdigit() and AFTERTHOUGHT.search(trailing[1])):
        remarks.append(trailing[1])
        text = text[: trailing.start()]
    return text, remarks
