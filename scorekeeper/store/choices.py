"""What was decided about a deletion, a name or a car, in a form that devices can pool.

A choice replaces those that its device knows of, and they stay as rows with no value. Pooling keeps
every row, so its order does not matter. Choices made apart all stand, and the highest value counts.
"""

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from scorekeeper.games.archive import Choice, ChoiceKind
from scorekeeper.games.game import new_id


def make(db: Connection, kind: ChoiceKind, subject: str, value: str) -> None:
    """Replaces whatever was chosen for this subject."""
    db.execute("UPDATE choices SET value = NULL WHERE kind = ? AND subject = ?", (kind, subject))
    db.execute("INSERT INTO choices VALUES (?, ?, ?, ?)", (kind, subject, new_id(), value))


def about(db: Connection, kind: ChoiceKind, subject: str) -> list[str]:
    """The values that stand for this subject, the one that counts first."""
    query = "SELECT value FROM choices WHERE kind = ? AND subject = ? AND value IS NOT NULL"
    return sorted((value for (value,) in db.execute(query, (kind, subject))), reverse=True)


def standing(db: Connection, kind: ChoiceKind) -> dict[str, list[str]]:
    """The same for every subject."""
    found = defaultdict(list)
    query = "SELECT subject, value FROM choices WHERE kind = ? AND value IS NOT NULL"
    for subject, value in sorted(db.execute(query, (kind,)), reverse=True):
        found[subject].append(value)
    return dict(found)


def exported(db: Connection, *only: str) -> tuple[Choice, ...]:
    """Every choice, replaced or not, or `only` those of a kind and a subject."""
    where = "WHERE kind = ? AND subject = ?" if only else ""
    query = f"SELECT kind, subject, token, value FROM choices {where} ORDER BY 1, 2, 3"
    rows = db.execute(query, only)
    return tuple(
        Choice.model_construct(kind=kind, subject=subject, token=token, value=value)
        for kind, subject, token, value in rows
    )


def pool(db: Connection, arriving: Iterable[Choice]) -> list[Choice]:
    """Takes in another device's choices, and returns those that were news."""
    insert = (
        "INSERT INTO choices VALUES (:kind, :subject, :token, :value)"
        " ON CONFLICT (kind, subject, token)"
        " DO UPDATE SET value = NULL WHERE :value IS NULL AND value IS NOT NULL"
    )
    return [choice for choice in arriving if db.execute(insert, dict(choice)).rowcount]
