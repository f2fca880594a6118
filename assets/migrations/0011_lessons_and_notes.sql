-- The lesson that a board was opened from or last saved as. Its name alone may since have passed to another lesson.
ALTER TABLE boards ADD COLUMN lesson_id BIGINT;

-- A lesson gets a new `id` whenever it is saved. The buttons that open it hold the one that it had first.
ALTER TABLE lessons ADD COLUMN first_id BIGINT NOT NULL DEFAULT 0;
UPDATE lessons SET first_id = id;

-- The label of the collection that gave a game its `annotated` text. A game that was played here may have one too,
-- without the tags that name its players.
ALTER TABLE archive_games ADD COLUMN annotator BIGINT;

CREATE INDEX archive_members ON archive_names (server, games) WHERE player IS NOT NULL;
