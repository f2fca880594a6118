-- Games between people. Spans are milliseconds. A seat may now also be 'crowd' or 'forgotten'.

-- When time next changes something in the channel.
ALTER TABLE channels ADD COLUMN due_at BIGINT;
CREATE INDEX channels_due ON channels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX channels_of_server ON channels (server);

ALTER TABLE games ADD COLUMN draw_rule TEXT NOT NULL DEFAULT 'standard';
-- '5+3' or '3d'.
ALTER TABLE games ADD COLUMN clock TEXT;
ALTER TABLE games ADD COLUMN idle BIGINT NOT NULL DEFAULT 3600000;
ALTER TABLE games ADD COLUMN vote_window BIGINT;
ALTER TABLE games ADD COLUMN poll TEXT;
ALTER TABLE games ADD COLUMN rewound BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN calm BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN offer TEXT;
ALTER TABLE games ADD COLUMN offer_id BIGINT;
ALTER TABLE games ADD COLUMN offer_by TEXT;
ALTER TABLE games ADD COLUMN offer_open BIGINT;
ALTER TABLE games ADD COLUMN white_left BIGINT;
ALTER TABLE games ADD COLUMN black_left BIGINT;
ALTER TABLE games ADD COLUMN white_warned BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN black_warned BIGINT NOT NULL DEFAULT 0;
-- Half points from the earlier games of a match.
ALTER TABLE games ADD COLUMN white_series BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN black_series BIGINT NOT NULL DEFAULT 0;
-- After the game, rounded, and what it changed.
ALTER TABLE games ADD COLUMN white_rating BIGINT;
ALTER TABLE games ADD COLUMN black_rating BIGINT;
ALTER TABLE games ADD COLUMN white_gain BIGINT;
ALTER TABLE games ADD COLUMN black_gain BIGINT;

-- These hold all that `results` reads, so a member's statistics never touch the table.
DROP INDEX games_of_white;
DROP INDEX games_of_black;
CREATE INDEX games_of_white ON games (white_player, server, ended_at, id, result, lowest_level, counts, white_rating)
    WHERE white_player IS NOT NULL;
CREATE INDEX games_of_black ON games (black_player, server, ended_at, id, result, lowest_level, counts, black_rating)
    WHERE black_player IS NOT NULL;
CREATE INDEX live_games_of_server ON games (server) WHERE ended_at IS NULL;
CREATE INDEX games_of_server ON games (server, ended_at);

-- Each won, drawn or lost game, once for each person in it. Direct messages together are server 0.
CREATE VIEW results AS
    SELECT white_player AS player, COALESCE(server, 0) AS server, ended_at, id, lowest_level, counts,
           white_rating AS rating, CASE result WHEN '1-0' THEN 'win' WHEN '0-1' THEN 'loss' ELSE 'draw' END AS fate
    FROM games WHERE white_player IS NOT NULL AND result <> '*'
    UNION ALL
    SELECT black_player, COALESCE(server, 0), ended_at, id, lowest_level, counts,
           black_rating, CASE result WHEN '0-1' THEN 'win' WHEN '1-0' THEN 'loss' ELSE 'draw' END
    FROM games WHERE black_player IS NOT NULL AND result <> '*';

CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    server BIGINT,
    channel BIGINT NOT NULL,
    challenger BIGINT NOT NULL,
    challenger_name TEXT NOT NULL,
    opponent BIGINT,
    opponent_name TEXT,
    side TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    start TEXT NOT NULL,
    draw_rule TEXT NOT NULL,
    language TEXT NOT NULL,
    theme TEXT NOT NULL,
    counts BIGINT NOT NULL,
    teaches BIGINT NOT NULL,
    clock TEXT,
    idle BIGINT NOT NULL,
    vote_window BIGINT,
    white_series BIGINT NOT NULL,
    black_series BIGINT NOT NULL
);
CREATE INDEX challenges_of_channel ON challenges (channel);

-- Glicko-2.
CREATE TABLE ratings (
    server BIGINT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (server, player)
);
CREATE INDEX ratings_in_order ON ratings (server, rating DESC, player);
CREATE INDEX ratings_of_player ON ratings (player);

CREATE TABLE settings (
    server BIGINT PRIMARY KEY,
    language TEXT,
    -- Channel ids with spaces between them.
    channels TEXT NOT NULL,
    threads TEXT NOT NULL,
    idle BIGINT NOT NULL,
    theme TEXT NOT NULL
);

-- Servers that removed the bot, whose data is deleted some time after `left_at`.
CREATE TABLE departures (
    server BIGINT PRIMARY KEY,
    left_at BIGINT NOT NULL
);

-- When the process whose range begins at this shard was last connected.
CREATE TABLE heartbeats (
    shard BIGINT PRIMARY KEY,
    beat_at BIGINT NOT NULL
);
