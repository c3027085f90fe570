-- People, and the computer's levels and rivals. Ids are never used twice.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    computer TEXT NOT NULL DEFAULT '',
    UNIQUE (folded_name, computer)
);
INSERT INTO players (id, name, folded_name) VALUES (0, 'Former player', 'former player');

-- The checks let SQLite's integrity check find damage inside a value.
CREATE TABLE profiles (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    document CHECK (json_valid(document)),
    origins CHECK (json_valid(origins))  -- the round that each learned throw came from
);
CREATE TABLE solvers (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    document CHECK (json_valid(document))
);
CREATE TABLE replays (game_id TEXT PRIMARY KEY, document CHECK (json_valid(document)));

-- Games, sittings and contests. In a document a player's id stands for their name.
CREATE TABLE saves (
    number INTEGER PRIMARY KEY, kind, id, saved_s, document CHECK (json_valid(document)),
    UNIQUE (kind, id)
);
CREATE TABLE seats (
    save REFERENCES saves ON DELETE CASCADE, player REFERENCES players ON DELETE CASCADE
);

CREATE TABLE results (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL UNIQUE,
    first INTEGER NOT NULL DEFAULT 0 REFERENCES players ON DELETE SET DEFAULT,
    second INTEGER NOT NULL DEFAULT 0 REFERENCES players ON DELETE SET DEFAULT,
    first_score, second_score, first_head_start, second_head_start,
    voids, undos, corrections, hints, winner, conceded_by, throws, rules, finished_at,
    CHECK (typeof(first_score + second_score + first_head_start + second_head_start) = 'integer'),
    CHECK (winner IN (0, 1) AND throws NOT GLOB '*[^rpst ]*'),
    CHECK (json_valid(rules) AND (rules = 'null' OR datetime(finished_at) IS NOT NULL))
);
CREATE INDEX results_by_pair ON results (first, second);
CREATE INDEX results_by_second ON results (second);

-- Each result as each of its players sees it.
CREATE VIEW sides AS
    SELECT *, 0 AS side, first AS player, second AS opponent, first_score AS score,
        second_score AS against, first_head_start AS head_start FROM results
    UNION ALL
    SELECT *, 1, second, first, second_score, first_score, second_head_start FROM results
    WHERE first != second;

-- What a rename or a delete has still to do in files outside the database.
CREATE TABLE name_changes (old_name, new_name, erases_hands, deletes_videos);
