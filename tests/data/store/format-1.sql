-- Rows as format 1 holds them: a game won at Hard, a running one whose reply is owed, and an import.
INSERT INTO channels (id, server, version, level, game, owed) VALUES (10, 4194304, 9, 'hard', 502, 1);
INSERT INTO games VALUES
    (501, 4194304, 10, 'russian', 'person', 1, 'alice', 11, 'hard', NULL, NULL, 5, 'W:Wc3:Bd4', 'c3:e5', 'en', 'blue',
     'hard', 1, 1, 1798000000000, 1798000001000, 1798000001000, 'board', '1-0', 2, 2, 1, 12),
    (502, 4194304, 10, 'russian', 'person', 1, 'alice', 21, 'hard', NULL, NULL, 20, 'W:Wa1,c1:Bh8', 'a1-b2', 'ru',
     'classic', 'easy', 0, 0, 1798000002000, 1798000003000, NULL, NULL, '*', 2, 1, 0, 20);
INSERT INTO imports VALUES (1, 0, 601, 4194304, 1, 1798000000000, '["1. c3-d4 *"]');
