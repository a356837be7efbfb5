"""The tables of each format, and the way from one format to the next."""

from sqlite3 import Connection

from scorekeeper.games.progress import Progress, counted
from scorekeeper.store import cars, rows, trash
from scorekeeper.store.record import parsed

APPLICATION_ID = 0x4D424F52  # "MBOR": tells a store from any other SQLite file

# `games` and `seats` are derived from `bodies`, so that neither a list nor the record book parses
# a game. `rivals` holds the versions that wait for a choice, and `settled` the marks of files that
# were dealt with. `shelf` holds favourites and house rules. A format's script leaves out the
# derived tables that a later one replaces.
_FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};

CREATE TABLE games (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    deleted INTEGER NOT NULL DEFAULT 0,
    started_at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    search TEXT NOT NULL,
    outline BLOB NOT NULL
);
CREATE INDEX games_by_start ON games (deleted, started_at, key, search);
CREATE INDEX games_by_touch ON games (deleted, ended, touched);

CREATE TABLE bodies (game INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, body BLOB NOT NULL);

CREATE TABLE steps (
    game INTEGER,
    undone INTEGER,
    number INTEGER,
    action TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    patch BLOB NOT NULL,
    PRIMARY KEY (game, undone, number)
) WITHOUT ROWID;

CREATE TABLE rivals (
    game INTEGER NOT NULL,
    mark TEXT NOT NULL,
    content TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (game, mark)
);
CREATE TABLE settled (game INTEGER, mark TEXT, PRIMARY KEY (game, mark)) WITHOUT ROWID;

CREATE TABLE drafts (id TEXT, slot TEXT, text TEXT NOT NULL, PRIMARY KEY (id, slot)) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE shelf (kind TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (kind, key));

CREATE TABLE clock (revision INTEGER NOT NULL, touched INTEGER NOT NULL);
INSERT INTO clock VALUES (0, 0)
"""

_FORMAT_2 = """
CREATE TABLE hand_ids (game INTEGER PRIMARY KEY, ids TEXT NOT NULL);
ALTER TABLE steps ADD COLUMN hand_ids TEXT;

ALTER TABLE games ADD COLUMN day INTEGER NOT NULL DEFAULT 19700101;
ALTER TABLE games ADD COLUMN has_winner INTEGER NOT NULL DEFAULT 0;
-- For a game that cannot be read. The others get their day when all is derived again.
UPDATE games SET day = strftime('%Y%m%d', started_at / 1000000, 'unixepoch')
WHERE started_at BETWEEN 0 AND 32e15
"""

_FORMAT_3 = """
DROP TABLE IF EXISTS seats;
DROP TABLE IF EXISTS players;
DROP TABLE IF EXISTS tallies;
DROP TABLE IF EXISTS stale_tallies;
DROP TABLE IF EXISTS pairs;

-- `turn` orders the games that have one date and time. `copied` is set once a book holds the game.
ALTER TABLE games ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN copied INTEGER NOT NULL DEFAULT 0;
UPDATE games SET turn = key;
CREATE INDEX games_by_turn ON games (turn);
DROP INDEX games_by_start;
CREATE INDEX games_by_start ON games (deleted, day, started_at, turn, id, has_winner, search);

CREATE TABLE seats (
    game INTEGER,
    player TEXT,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    results TEXT NOT NULL,  -- W, L, or empty if the game has no winner or the side played no hand
    in_races INTEGER NOT NULL,
    scored INTEGER,
    scores TEXT NOT NULL,
    hands INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    races INTEGER NOT NULL DEFAULT 0,
    races_won INTEGER NOT NULL DEFAULT 0,
    coups_fourres INTEGER NOT NULL,
    best_hand INTEGER,
    biggest_win INTEGER,
    comeback INTEGER,
    most_coups INTEGER,
    biggest_race_win INTEGER,
    race_comeback INTEGER,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, name, side, place, results);

ALTER TABLE rivals RENAME TO old_rivals;
CREATE TABLE rivals (
    game INTEGER NOT NULL,
    mark TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (game, mark)
);
INSERT INTO rivals SELECT game, mark, checksum, body FROM old_rivals ORDER BY rowid;
DROP TABLE old_rivals;

CREATE TABLE choices (
    kind TEXT,
    subject TEXT,
    token TEXT,
    value TEXT,
    PRIMARY KEY (kind, subject, token)
) WITHOUT ROWID;
CREATE TABLE erased (id TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE bulk_changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,
    removed TEXT NOT NULL,  -- rows of `shelf` and `choices`, as is `added`
    added TEXT NOT NULL
);
CREATE TABLE bulk_games (
    game INTEGER,
    change INTEGER,
    state TEXT NOT NULL,  -- as the change left the game
    snapshot TEXT,  -- as it found the game, or null if it added it
    PRIMARY KEY (game, change)
)
"""

# MIGRATIONS[n] takes a store from format n to n + 1.
MIGRATIONS = [_FORMAT_1, _FORMAT_2, _FORMAT_3]


def latest() -> int:
    """The format that this Scorekeeper writes."""
    return len(MIGRATIONS)


def version(db: Connection) -> int:
    """The format of this store."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection, progress: Progress | None = None) -> None:
    """Brings the store to the latest format, within the caller's transaction."""
    pending = MIGRATIONS[version(db) :]
    for script in pending:
        # Not `executescript`, which would commit the transaction that makes this all or nothing.
        for statement in script.split(";"):
            db.execute(statement)
    if pending:
        derive_again(db, progress)
    db.execute(f"PRAGMA user_version = {latest()}")


def derive_again(db: Connection, progress: Progress | None = None) -> None:
    """Rebuilds all that follows from the rest. A game that cannot be read stays listed."""
    cars.take_from_settings(db)
    trash.note_older_deletions(db)
    db.execute("DELETE FROM seats")
    query = "SELECT checksum, CAST(body AS BLOB) FROM bodies WHERE game = ?"
    for (key,) in counted(db.execute("SELECT key FROM games ORDER BY key").fetchall(), progress):
        row = db.execute(query, (key,)).fetchone()
        if row and (stored := parsed(*row)) and not stored.game.problems():
            rows.derive(db, key, stored)
