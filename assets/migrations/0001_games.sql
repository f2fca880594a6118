-- Times are milliseconds since 1970. Flags are 0 or 1. A direct message has no server.

CREATE TABLE channels (
    id BIGINT PRIMARY KEY,
    server BIGINT,
    version BIGINT NOT NULL,
    level TEXT NOT NULL,
    -- The running game, else the last one.
    game BIGINT,
    -- Whether the bot owes a move or a board here.
    owed BIGINT NOT NULL
);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    server BIGINT,
    channel BIGINT NOT NULL,
    variant TEXT NOT NULL,
    -- A seat is 'person' or the name of a level.
    white_seat TEXT NOT NULL,
    white_player BIGINT,
    white_name TEXT,
    white_input BIGINT NOT NULL,
    black_seat TEXT NOT NULL,
    black_player BIGINT,
    black_name TEXT,
    black_input BIGINT NOT NULL,
    -- A FEN, and full routes with spaces between them.
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    language TEXT NOT NULL,
    theme TEXT NOT NULL,
    lowest_level TEXT,
    counts BIGINT NOT NULL,
    teaches BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    turn_began BIGINT NOT NULL,
    ended_at BIGINT,
    cause TEXT,
    result TEXT NOT NULL,
    changes BIGINT NOT NULL,
    shown_changes BIGINT NOT NULL,
    shown_plies BIGINT NOT NULL,
    shown_message BIGINT NOT NULL
);

CREATE UNIQUE INDEX one_live_game_a_channel ON games (channel) WHERE ended_at IS NULL;
CREATE INDEX games_of_white ON games (white_player, server) WHERE white_player IS NOT NULL;
CREATE INDEX games_of_black ON games (black_player, server) WHERE black_player IS NOT NULL;

-- Each user's latest imported file. `games` is a JSON list of PDN texts.
CREATE TABLE imports (
    player BIGINT NOT NULL,
    page BIGINT NOT NULL,
    id BIGINT NOT NULL,
    server BIGINT,
    total BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    games TEXT NOT NULL,
    PRIMARY KEY (player, page)
);
