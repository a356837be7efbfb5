"""What stays on this device: its settings, and the hands being entered."""

from sqlite3 import Connection


def setting(db: Connection, key: str) -> str | None:
    """None if it is not set."""
    row = db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def put_setting(db: Connection, key: str, value: str | None) -> None:
    """None removes it."""
    if value is None:
        db.execute("DELETE FROM settings WHERE key = ?", (key,))
    else:
        db.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))


def drafts(db: Connection, game_id: str) -> dict[str, str]:
    """The text of each of a game's drafts, by slot."""
    return dict(db.execute("SELECT slot, text FROM drafts WHERE id = ?", (game_id,)))


def put_draft(db: Connection, game_id: str, slot: str, text: str | None) -> None:
    """None removes it."""
    if text is None:
        db.execute("DELETE FROM drafts WHERE id = ? AND slot = ?", (game_id, slot))
    else:
        db.execute("REPLACE INTO drafts VALUES (?, ?, ?)", (game_id, slot, text))
