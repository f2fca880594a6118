-- The coach. A seat or a level may now also be 'adaptive-N'.

-- A user's progress, the same on every server. `seen` holds checksums of their latest puzzles.
CREATE TABLE learners (
    player BIGINT PRIMARY KEY,
    step BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    seen TEXT NOT NULL
);

-- `kind` is 'board', 'lesson', or a puzzle's origin. `detail` is the lesson's number or the puzzle's line of text.
CREATE TABLE studies (
    channel BIGINT NOT NULL,
    player BIGINT NOT NULL,
    id BIGINT NOT NULL UNIQUE,
    server BIGINT,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    failed BIGINT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    ply BIGINT NOT NULL,
    language TEXT NOT NULL,
    theme TEXT NOT NULL,
    changes BIGINT NOT NULL,
    input BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    PRIMARY KEY (channel, player)
);

-- `game` is a game's id, or an import's with the game's `number` and its `player`.
CREATE TABLE reviews (
    game BIGINT NOT NULL,
    number BIGINT NOT NULL,
    server BIGINT,
    player BIGINT,
    made_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX reviews_of_imports ON reviews (player) WHERE player IS NOT NULL;

-- Combinations that reviews found missed, until their player has solved them.
CREATE TABLE missed (
    player BIGINT NOT NULL,
    puzzle TEXT NOT NULL,
    server BIGINT,
    made_at BIGINT NOT NULL,
    PRIMARY KEY (player, puzzle)
);

-- Channels that get a daily puzzle: at `daily_at` each day, and next tried at `due_at`.
CREATE TABLE subscriptions (
    id BIGINT PRIMARY KEY,
    server BIGINT,
    -- Whose direct messages these are, if there is no server.
    player BIGINT,
    language TEXT NOT NULL,
    daily_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX subscriptions_due ON subscriptions (due_at);
