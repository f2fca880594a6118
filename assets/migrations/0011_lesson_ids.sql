-- The lesson that a board was opened from or last saved as. Its name alone may since have passed to another lesson.
ALTER TABLE boards ADD COLUMN lesson_id BIGINT;
