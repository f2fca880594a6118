## Words

side-blue = blue
    .title = Blue
    .of = blue
    .to-move = Blue to move.
side-red = red
    .title = Red
    .of = red
    .to-move = Red to move.
side-white = white
    .title = White
    .of = white
    .to-move = White to move.
side-black = black
    .title = Black
    .of = black
    .to-move = Black to move.
level-easy = Easy
    .sees = looks one move ahead for each side and only counts pieces.
level-hard = Hard
    .sees = looks three moves ahead for each side and values advanced men and the centre, but may stop halfway through an exchange.
level-expert = Expert
    .sees = looks six moves ahead for each side, follows every capture to its end, keeps its kings free and hunts with them when ahead.
level-master = Master
    .sees = thinks for up to half a second, follows promising lines far deeper than Expert, judges positions by what it learned from self-play, and knows endings of up to four pieces exactly.
seat-bot = { $level } bot
players = { $white } against { $black }
list-and = { $first } and { $last }
list-or = { $first } or { $last }
list-others = others
span-seconds = { $n } { $n ->
        [one] second
       *[other] seconds
    }
span-minutes = { $n } { $n ->
        [one] minute
       *[other] minutes
    }
span-hours = { $n } { $n ->
        [one] hour
       *[other] hours
    }
span-days = { $n } { $n ->
        [one] day
       *[other] days
    }

## Moves and positions in words

spoken-man = man from { $from } to { $to }
spoken-king = king from { $from } to { $to }
spoken-takes = takes { $squares }
spoken-crowns = is crowned
spoken-by = { $side }: { $spoken }.
pieces-men = { $n ->
        [1] a man
       *[other] men
    } on { $squares }
pieces-kings = { $n ->
        [1] a king
       *[other] kings
    } on { $squares }
pieces-none = no pieces
legal-moves = Legal moves: { $routes }.

## The board

button-text = Board in words
button-hint = Hint
button-undo = Undo
button-draw = Draw
button-resign = Resign
    .confirm = Yes, resign
button-next-level = Next level: { $level }
resign-confirm = Give up this game? To play on, just make your move.
resign-done = You resigned.
button-rematch = Rematch
button-replay = Replay
button-previous = Previous
button-next = Next
menu-moves = Moves { $first } to { $last }
game-unscored = This game does not enter the score.
prompt-move = Your move, { $name } ({ $side }).
prompt-capture = You must capture: { $routes }.
prompt-thinking = Thinking…
how-chat = Type a move such as `{ $example }`, or tap one below.
how-controls = I cannot read plain chat here: tap a move below, use /move, or mention me with your move.
how-terminal = Type a move such as `{ $example }`, or `help`.
lesson-opening =
    Unlike in checkers, men also capture backwards, and kings move and capture along a whole diagonal.
    Capturing is compulsory, but you choose which capture, and a man crowned in mid-capture goes on as a king.
end-taken = 🏆 { $winner } wins: { $side } has no pieces left.
end-blocked = 🏆 { $winner } wins: { $side } has no move left.
end-resigned = { $loser } resigns. 🏆 { $winner } wins.
end-aborted = A moderator aborted the game. It is not scored.
end-closed = The game was closed unfinished. It is not scored.
draw-king-moves = 🤝 Draw: { $n } moves each with kings only and no capture.
    .near = A draw in { $moves }, unless a man moves or a piece is taken.
draw-repetition = 🤝 Draw: the same position has come up three times.
    .near = This position has come up before; a third time is a draw.
draw-three-kings = 🤝 Draw: the lone king was not taken in { $n } moves.
    .near = A draw in { $moves }, unless the lone king is caught.
draw-material = 🤝 Draw: too many moves with kings on both sides and no capture or crowning.
    .near = A draw in { $moves }, unless a piece is taken or crowned.
draw-lone-king = 🤝 Draw: the lone king has held out for { $n } moves.
    .near = A draw in { $moves }, unless the lone king is caught.

## Notices

level-set = The level in this channel is now **{ $level }**.
level-counts-as = The running game still counts as { $lowest }.
game-displaced = The idle game of { $players } was closed without a result.
done = Done.

## Refusals

no-game = No game is running here. Start one with /play.
one-move-at-a-time = In a game I take one move at a time. To go through a line of moves, open a board with /study.
busy = This channel is taken: { $players }. Try another channel or a thread.
busy-until = This channel is taken: { $players }. Try another channel or a thread, or start over if nobody moves for another { $span }.
own-game-running = Your own game is still running here. See it with /board, or end it with /resign.
not-seated = Only the players can do that. This game is { $players }.
not-your-turn = It is not your turn yet.
not-moderator = /abort needs the Manage Messages permission. A player can /resign.
already-over = The game is already over in that position, so there is nothing to play.
stale = That button is out of date. Use the newest board, or /board to see it.
too-fast = That is too much at once. Please wait a little.
overloaded = I am busy with other requests just now. Please try again in a minute.
repeated = That move has been played already.
overtaken = Another move of yours came first, so this one was not played. /board shows the position.
thread-locked = This thread is locked, so I could not post the boards. Play somewhere else, or ask a moderator to unlock it.
thread-private = I am not in this private thread, so I would not see your moves. Mention me here to add me, and then try again.
fault = Sorry, something went wrong on my side. Your game is safe: please try again in a moment.
missing-permissions = I am missing these permissions in this channel: **{ $permissions }**. A server admin can grant them under Edit Channel → Permissions.
cannot-post-board = I cannot post the board here: I need the **Attach Files** permission. The game is saved, and /board shows it again.
permission-view = View Channel
permission-send = Send Messages
permission-send-in-threads = Send Messages in Threads
permission-attach = Attach Files

move-unreadable = I cannot read that as a move.
    .advice = Name the squares, such as { example-step }, or { example-capture } for a capture.
move-light-square = { $square } is a light square.
    .advice = Play is on the dark ones, which are labelled on the board.
move-empty-square = There is no piece on { $square }.
    .advice = Begin with the square of one of your own.
move-opponents-piece = The piece on { $square } is the opponent's.
move-must-capture = Capturing is compulsory.
    .advice = Play { $routes }.
move-unfinished = That capture is not finished: the piece must go on while it can.
move-ambiguous = That could mean more than one move: { $routes }.
    .advice = Which one?
move-question = `{ $route }` is legal. Play it?
move-question-typed = `{ $route }` is legal. Type it without the question mark to play it.
move-backwards = { $variant ->
        [english] A man moves forwards only. A king may go backwards.
       *[other] A man steps forwards only; it goes backwards just to capture.
    }
move-stuck = The piece on { $square } has no move.
    .advice = Choose another.
move-illegal = That move is not legal.
move-take-most = In this game you must choose the capture that takes the most pieces.
move-crowning-ends = In this game a man is crowned only as its move ends, so it cannot go on capturing as a king.
move-capture-backwards = In this game a man captures forwards only.
move-short-king = In this game a king moves one square, and takes only a piece that is next to it.
move-try = You can play { $routes }.

fen-refused = I cannot use that position in { variant-name.at }: { $cause }. A position looks like { example-fen }.
fen-empty = it is empty
fen-turn = it must begin with W or B for the side to move, not "{ $text }"
fen-field = I do not understand "{ $text }"
fen-square = "{ $text }" is not a square
fen-light-square = { $text } is a light square
fen-counter = "{ $text }" is not a count of moves that I can use
fen-missing-side = the list of pieces for { $side } is missing
fen-repeated-side = { $side } is listed twice
fen-too-many = { $side } has more than { $n } pieces
fen-mixed = it mixes numbered and lettered squares
fen-occupied = two pieces stand on { $square }
fen-uncrowned = the man on { $square } stands on its far row, where it would be a king
fen-no-pieces = there are no pieces

## Pages

score-title = { $name } against the bot here:
score-line = - { $level }: { $wins } { $wins ->
        [one] win
       *[other] wins
    }, { $losses } { $losses ->
        [one] loss
       *[other] losses
    }
score-note = -# Draws and games from a set position are left out. A game counts at the lowest level it was played at.
export = Position: `{ $fen }`
help-chat = Type a move in chat: `{ example-step }`, or `{ example-capture }` for a capture. { $variant ->
        [international] You can also use the buttons under the board, or /move.
       *[other] Short forms such as `cd4` work too, as do the buttons under the board and /move.
    }
help-terminal =
    Type a move: `{ example-step }`, or `{ example-capture }` for a capture.
    Commands: `board`, `moves`, `level NAME`, `hint`, `undo`, `draw`, `export`, `rules`, `resign`, `quit`.
terminal-player = Player
terminal-levels = The levels are: { $levels }.
