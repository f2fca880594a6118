## The study board

study-title = The study board of { $name }
study-handed = The study board is now in the hands of { $name }.
study-no-move = { $side }: no move is left.
study-too-long = A line holds up to { $n } moves. Step back, or start another board from this position.
study-heir-busy = That member has a puzzle, a lesson or a board of their own open here. They can finish or close it first.
study-heir-bot = A bot cannot take the board over. Choose a member.
study-heir-private = Only you see your board. First choose **Show to the channel** in the menu under it.
study-passed-over = The channel gets another board. The private one that you worked on here is kept.
    .button = Back to my private board
study-closed = The study board is closed.
board-lesson = 📖 { $name }
board-variation = -# In the variation { $turn }
board-next = Next: { $next }.
board-others = Also: { $moves }.
board-end = The game ended here.
board-sequels = It might have gone on: { $moves }.
board-how-private = -# Tap a move below, or use /move.
board-abridged = -# This game's notes are too long for the board, so it has only the moves. Its review's file keeps them.
board-moved-on = -# That button was for an earlier position. This is the board as it stands.
board-resumed = -# This is the board on which you worked at this game. **Close** it to begin afresh.
board-confirm-delete = ⚠️ **Delete the last move, with all the moves and comments after it?** This cannot be undone.
    .yes = Delete them
    .no = Keep them
board-confirm-close = ⚠️ **Close this board?** Whatever you have not saved as a lesson or exported is lost.
    .yes = Close it
    .no = Keep it
board-none = You have no study board in this channel. Open a game, or use /study.
board-not-yours = That board belongs to { $name }. You can have one of your own, which only you see.
board-copy = Open my own copy
board-own-review = Review for me
board-on-the-clock = Lessons, reviews and the archive's games are closed while your rated game is on the clock.
board-full = This board is full: it holds { $n } kB of moves and comments. Delete a variation, or start another board from this position.
    .comment = Here is your comment.
board-long-comment = That comment has { $length } characters, and { $n } fit. Here it is, so that you can shorten it or spread it over several moves.
board-late-comment = The board has moved on since you began that comment. Here it is: go to its move and paste it there.
board-moves = Make a move
board-main-line = Main line
board-next-note = Next note
button-study = Study
button-study-solution = Step through it

## Its tools. `.about` stands under the label in the menu.

board-tools = More: comment, save, play on…
board-review = Review
    .about = Go through the mistakes of the main line
board-engine = Ask the engine
    .about = The best moves in this position
board-explorer = Explorer
    .about = What was played here in the archive's games
board-games = All games
    .about = Back to the list of your import
board-flip = Flip the board
    .about = Look from the other side
board-comment = Comment
    .about = Write or change the comment on the last move
    .start = Before the first move
    .how = Use `/study comment:` to comment on the last move, or on the game at its start. A dash removes the comment.
board-promote = Promote this variation
    .about = It changes places with the line that it branches from
board-delete = Delete the last move
    .about = With all the moves and comments that follow it
board-play-on = Play on from here
    .about = Against the bot, with the side that is to move
board-show = Show to the channel
    .about = Everybody sees the board, and you move
board-hide = Make private
    .about = Go on where only you see the board
board-save = Save as a lesson
    .about = Any member can then open it by its name
    .how = Use `/lesson save` with a name to save this board.
board-homework = Copy for homework
    .about = This position and its next move or combination, to paste into /homework set
board-export = Export as PDN
    .about = A file with all the variations and comments
board-replay = Replay
    .about = This line as an animation
board-close = Close
    .about = Put the board away, with whatever is not saved

## A review's walk

walk-title = 🔎 **Review: { $number } of { $count }**
walk-task = The red arrow is that move. { $turn } **Find a better one.**
walk-same = That is the move that was played. Look for another.
walk-worse = ❌ `{ $route }` does not mend it. { $why } Try another move.
walk-found = ✅ You found Master's move.
walk-good = ✅ Your move is good too.
walk-legend = -# Arrows: { $colours }.
    .played = red for the move played
    .better = green for the best move
    .answer = violet for the reply
walk-forward = -# **Forward** shows the line move by move.
walk-skipped = -# I passed over { $n ->
        [one] a mistake
       *[other] { $n } mistakes
    }, since a running game between people bears on { $n ->
        [one] it
       *[other] them
    }.
walk-answer = Show the answer
walk-better = Better line
walk-played = Why it fails
walk-next = Next mistake
walk-again = First mistake
walk-summary = Summary
walk-leave = Leave the review

## Saved lessons

shelf-empty = Nobody has saved a lesson here yet. Set one up with /study or on any game's board, and use /lesson save.
shelf-title = This server has { $n } saved { $n ->
        [one] lesson
       *[other] lessons
    }.
shelf-prompt = Open a lesson
shelf-saved = { $author } saved the lesson { $name }. Any member can open it with /lesson open.
    .button = Open the lesson
shelf-replace = There is already a lesson { $name }, by { $author }. Replace it with your board?
    .button = Replace it
shelf-delete = Delete the lesson { $name }, by { $author }, for everybody?
    .button = Delete it
shelf-deleted = The lesson { $name } is deleted.
shelf-gone = That lesson has been replaced or deleted. /lesson open lists those that there are.
shelf-bad-name = A lesson's name has 1 to { $n } characters.
shelf-unknown = This server has no lesson called "{ $text }". /lesson open lists those that there are.
shelf-which = Which lesson do you mean: { $names }?
shelf-not-yours = The lesson { $name } is by { $author }. Only its author, a moderator or an organiser can replace or delete it.
shelf-full = This server has { $n } lessons, which is as many as I keep. Delete one with /lesson delete first.
shelf-full-member = You have { $n } lessons here, which is as many as a member may. Delete one with /lesson delete first.

## Slash commands

command-lesson = lesson
    .about = Save your study board as a lesson, or open one of this server's
command-lesson-open = open
    .about = Open a saved lesson on a study board, or list them
command-lesson-save = save
    .about = Save your study board, with its variations and comments, for any member to open
command-lesson-delete = delete
    .about = Delete a saved lesson
option-lesson-name = name
    .about = The lesson's name
option-lesson-private = private
    .about = Whether only you see the board; yes if left out
option-study-private = private
    .about = Whether only you see the board
option-study-comment = comment
    .about = A comment on the last move; a dash removes it
