## Engine help

level-adaptive = Adaptive
    .sees = has ten steps, from below Easy up to Master. It goes up one when you win and down one when you lose, and errs by overlooking combinations.
seat-adaptive = Adaptive bot { $step }/{ $steps }
adaptive-next = Your next Adaptive game is at step { $step } of { $steps }.
button-more = Tell me more
button-review = Review
button-retry = Retry my missed combinations
help-unscored = -# With the engine's help, your running game no longer enters the score.
help-between-people = The engine stays out of a running game between people. Use /review when it is over.
help-on-the-clock = No engine help while your rated game is on the clock. Ask again when it is over.
help-still-running = That game is still running. A review comes when it is over.
help-unreviewable = I review games of 1 to { $n } moves.
help-no-position = There is no game here to analyse. Give a position as `fen`.
help-nothing-to-review = There is nothing to review yet. Finish a game here, or /import one.
help-no-such-game = Choose a game from 1 to { $n } of your import.
help-progress = Reviewing the game… { $percent }%

## Puzzles

button-solution = Solution
button-next-puzzle = Next puzzle
button-solve = Solve it
puzzle-title = 🧩 A puzzle for { $name } · difficulty { $rating }
puzzle-daily = 🧩 The daily puzzle for { $name } · difficulty { $rating }
puzzle-missed = 🧩 A combination that { $name } missed in a game · difficulty { $rating }
puzzle-task = { $side } to move and win.
puzzle-right = Right! Go on.
puzzle-wrong = That is not it. Try another move.
puzzle-hint = Look at the piece on { $square }.
puzzle-solved = ✅ Solved!
puzzle-revealed = That is the solution.
puzzle-themes = Themes: { $themes }.
puzzle-rating = Puzzle rating: { $rating } ({ $gain })
puzzle-none-missed = I know of no combination that you missed and have not solved since. /review finds them in your games.
daily-post = 🧩 **The daily puzzle.** { $task } Everybody solves it privately.
daily-on = This channel gets a puzzle now, and one at this time every day.
daily-off = This channel no longer gets a daily puzzle.
daily-forbidden = /daily needs the Manage Messages permission.

## A coach's board

button-engine = Ask the engine
button-close = Close
study-title = The study board of { $name }
study-handed = The study board is now in the hands of { $name }.
study-how = -# Type a move, or tap one below.
study-how-secret = -# Tap a move below or use /move, so that nobody else sees it.
study-how-terminal = Type a move, or `help`.
study-seated = -# You are playing here, so typed moves go to your game. Use the buttons for this board.
study-no-move = { $side }: no move is left.
study-not-yours = That board belongs to { $name }. /puzzle, /learn and /study give you your own.
study-bad-line = Move { $number } of that line cannot be played, so I played none. { $cause }
study-too-long = A study holds up to { $n } moves. Step back, or start another from this position.
study-heir-busy = That member has a puzzle, a lesson or a board of their own open here. They can finish or close it first.
study-heir-bot = A bot cannot take the board over. Choose a member.
study-closed = The study board is closed.

## Lessons

button-next-lesson = Next lesson
learn-title = 📖 **Lesson { $number } of { $count }**
learn-finished = That is all that differs from checkers. Try /play or /puzzle!
learn-backward = Capturing is compulsory, and a man captures backwards too. { $side } to move: take the man behind you.
    .done = A man steps only forwards, but captures in all four directions.
learn-king = A king flies along a whole diagonal. { $side } to move: take the distant man with your king.
    .done = After its last capture a king may stop on any empty square behind the piece.
learn-crowning = A man that touches the far row while capturing is a king at once. { $side } to move: take two pieces.
    .done = The man was crowned on d8 and took f6 from a distance, as a king.
learn-choice = You must capture, but not the most. { $side } to move: take one man and crown, or take two. Both are allowed.
    .done = There is no majority rule: choose the capture that serves you best.
learn-landing = A king must land where it can go on capturing. { $side } to move: take c3, and find the square that leads to a second capture.
    .done = Only e5 let the capture continue, so the king had to land there.
learn-turkish = Jumped pieces stay on the board until the move ends, and none is jumped twice. { $side } to move: take all that you can.
    .done = The jumped pieces were still in the way, so one man survived. That is the Turkish strike.
terminal-help-study = Type a move. Commands: `hint`, `solution`, `next`, `quit`.
terminal-next = Type `next` for the next one, or `quit`.
