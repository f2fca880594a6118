# Slash commands. The value is the name, `.about` the description; an option is `option-NAME`, a choice `choice-NAME`.

command-play = play
    .about = Start a game of Russian draughts against the bot
command-level = level
    .about = Set the bot's level in this channel, for the running game too
command-move = move
    .about = Make a move
command-board = board
    .about = Show the board again
command-resign = resign
    .about = Give up your game
command-abort = abort
    .about = End this channel's game without a result (needs Manage Messages)
command-score = score
    .about = Wins and losses against the bot at each level
command-rules = rules
    .about = The rules, advice, and what each level sees
command-help = help
    .about = How to play here
command-export = export
    .about = This channel's game as a PDN file, and its position as FEN

option-level = level
    .about = How strong the bot plays
option-side = side
    .about = The side that you play
option-fen = fen
    .about = A position to start from, such as W:Wc3,Ke5:Bh8
option-move = move
    .about = Such as c3-d4 or c3:e5:c7
option-member = member
    .about = Whose results to show; yours if left out

choice-easy = Easy
choice-hard = Hard
choice-expert = Expert
choice-first = Blue (White): moves first
choice-second = Red (Black)
choice-random = Random
