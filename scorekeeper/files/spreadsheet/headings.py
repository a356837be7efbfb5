"""What a spreadsheet's headings and labels say, mostly in French and English."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.files.foreign import team_members
from scorekeeper.locale import without_accents

# "name" is none of our words, "players" heads names, and "line" is a part of a hand.
Meaning = Literal[
    "name", "blank", "hand", "game", "index", "date", "winner", "title", "players", "score",
    "total", "line", "other",
]  # fmt: skip
#: The meanings of the columns that say which row is which.
KEYS = ("hand", "game", "index", "date")


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = _set_of("a au d de der des du for in l la le les of par per pour s the with avec")
# In order: a heading takes the first meaning that one of its words has.
_WORDS: dict[Meaning, frozenset[str]] = {
    "other": _set_of(
        "average avg mean median moyenne moy mediane wins victoires victoire won gagnees defaites "
        "losses loser perdant rank rang ranking classement position place ecart difference diff "
        "gap margin lead avance reste restant remaining left best meilleur record worst pire "
        "minimum maximum most least count nombre nb anzahl duration duree dauer minutes check "
        "checksum controle verif verification balance value valeur wert stake mise pot contract "
        "contrat bid tricks plis multiplier objectif target goal but notes note comment comments "
        "commentaire commentaires remarks remarque remarques lieu location where ou dealer donneur "
        "geber preneur rules regles age modified modification players joueurs rounds hands manches "
        "games parties played jouees week semaine season saison month mois table percent "
        "pourcentage bonus penalty penalite malus winning losing highest lowest high low "
        "ville city chez"
    ),
    "winner": _set_of(
        "winner winners gagnant gagnante gagnants vainqueur vainqueurs gewinner ganador"
    ),
    "total": _set_of(
        "total totals totaux totale tot sum somme summe gesamt cumul cumule cumulative running "
        "subtotal sous final finale result resultat reporter overall"
    ),
    "date": _set_of(
        "date dates datum fecha day jour when quand year annee time heure timestamp horodateur "
        "start started debut"
    ),
    "hand": _set_of(
        "hand round manche donne tour turn deal main mene runde ronda mano rnd course race"
    ),
    "game": _set_of("game partie match jeu spiel partida evening soiree session abend night"),
    "title": _set_of("title titre occasion event evenement"),
    "line": _set_of(
        "bornes distance km mileage milestones bottes botte safeties safety coup coups fourre "
        "fourres couronnement allonge extension capot shutout"
    ),
    "score": _set_of("score scores points point pts pt punkte puntos"),
    "players": _set_of(
        "player joueur joueuse name nom prenom who qui team equipe side spieler against contre"
    ),
    "index": _set_of("n no nr num numero number id index row ligne"),
}
# Next to any other word, these still mean that the column is not somebody's scores.
_DECISIVE = _set_of(
    "average moyenne wins victoires rank rang classement ecart difference count nombre nb anzahl "
    "duration duree checksum value valeur id date number winner gagnant vainqueur bonus "
    "bottes safeties modified modification minutes rounds players joueurs"
)
_KNOWN = _FILLERS.union(*_WORDS.values())
_AFFIXES = _WORDS["score"] | _WORDS["total"]
_NUMBERED = re.compile(r"([a-z]+)? ?(?:n[o°]? ?)?(\d{1,4})(?: ?(?:e|er|ere|eme|re|st|nd|rd|th))?")
_ORDINALS = _set_of(
    "first second third fourth fifth sixth last premiere deuxieme seconde troisieme quatrieme "
    "cinquieme sixieme derniere i ii iii iv"
)
# Only as a row's label: as headings, Max and Min are people.
_STATISTICS = ("max", "maxi", "min", "mini", "to go", "needed", "behind", "manque")
_ADJUSTMENTS = _set_of("bonus malus penalty penalite report carried")


class Heading(NamedTuple):
    """What a heading says. It only ever proposes: people are called Mano, Ronda and Best."""

    role: Meaning
    name: str = ""  # the person in it: "Léa" in "Léa" or in "Total Léa"
    known: frozenset[str] = frozenset()  # the words of ours that it has

    @property
    def is_nobody(self) -> bool:
        """Whether it has a word, such as Average or Duration, that is in nobody's name."""
        return bool(self.known & _DECISIVE)


@lru_cache(maxsize=1024)
def heading(text: str) -> Heading:
    """The meaning of a column's heading or of a row's label."""
    if not text:
        return Heading("blank")
    found = words(text)
    if text in ("#", "№") or (found == ["n"] and text.upper() != "N"):
        return Heading("index")
    known = frozenset(found) & _KNOWN - _FILLERS
    others = [word for word in found if word not in _KNOWN]
    role = next((role for role, vocabulary in _WORDS.items() if vocabulary & known), None)
    # "Player 1" and "Team A" are somebody; "Player" heads a column of names.
    if role is None or found == ["n"] or (role == "players" and (others or found[-1] == "a")):
        return Heading("name", text)
    if all(word.isdigit() for word in others):
        return Heading(role, "", known)
    if role in ("score", "total"):
        return Heading(role, _without_affix(text), known)
    return Heading(role, "", known) if known & _DECISIVE else Heading("name", text, known)


def words(text: str) -> list[str]:
    """In lower case, with no accents. `totalScore` and `round1` are two words each."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])
    return re.findall(r"[^\W\d_]+|\d+", without_accents(spaced))


def _without_affix(text: str) -> str:
    affix = "|".join(sorted(_AFFIXES, key=len, reverse=True))
    text = re.sub(rf"(?i)^(?:(?:{affix})[\W_]+)+(?:(?:de|of|for) |d['’])?", "", text[:200])
    text = re.sub(rf"(?i)(?:['’]s)?[\W_]+(?:{affix})\W*$", "", text)
    return text.strip("() ")


@lru_cache(maxsize=1024)
def numbered(text: str, kind: Meaning | None = None) -> tuple[Meaning, int] | None:
    """`Manche 3`, `round3`, `3e manche` and `M3` are hand 3; `Partie 3` is game 3.

    With a `kind`, a label of the other kind gives None.
    """
    found = words(text)
    if len(found) > 1 and found[-1] in _WORDS["hand"] | _WORDS["game"]:
        found.insert(0, found.pop())
    label = _NUMBERED.fullmatch(" ".join(found))
    if not label:
        return None
    if label[1] in _WORDS["game"] and kind != "hand":
        return "game", int(label[2])
    if (label[1] in (None, "m", "r", "h") or label[1] in _WORDS["hand"]) and kind != "game":
        return "hand", int(label[2])
    return None


def is_counting(text: str) -> bool:
    """Whether it counts hands or games, in figures or in words: `M3`, `Third hand`, `III`."""
    others = set(words(text)) - _WORDS["hand"] - _WORDS["game"]
    return bool(numbered(text) or (others and others <= _ORDINALS))


@lru_cache(maxsize=1024)
def label_kind(text: str) -> Literal["total", "statistic", "adjustment"] | None:
    """What a row is, if its label says that it is not ordinary play."""
    found = words(text)
    role = heading(text).role
    if role == "total" or (role == "score" and len(found) == 1):
        return "total"
    if _ADJUSTMENTS.intersection(found):
        return "adjustment"
    if role in ("other", "winner") or text.lower() in _STATISTICS:
        return "statistic"
    return None


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only by case, accents or the way that a team is written."""
    members = (part for member in team_members(name) for part in member.split(","))
    return "&".join(" ".join(without_accents(member).split()) for member in members)
