# Imported games and replays.

game-length = { $n } { $n ->
        [one] move
       *[other] moves
    }
import-how = Attach a PDN file as `file`, or paste a game or a position as `text`.
import-download = I could not download that file from Discord. Please attach it again.
import-too-big = That file is too big: I read up to { $n } MB. Split it, or paste one game.
import-too-many = That file holds too many games: I read up to { $n }. Split it, or paste one game.
import-empty = I found no game there. I read PDN, such as: { example-line }
import-gone = That import has been replaced or has expired. Use /import again.
import-list = I read { $n } { $n ->
        [one] game
       *[other] games
    }. Choose one.
import-unreadable = I could not read { $n } { $n ->
        [one] game
       *[other] games
    }:
pdn-game = - Game { $number }: { $cause }
pdn-move = move { $number } { $text }. { $cause }
pdn-fen = its starting position is wrong: { $cause }.
pdn-game-type = its GameType is "{ $text }", which is none of the six games that I play.
pdn-syntax = I do not understand "{ $text }".
pdn-too-long = it is too long.
pdn-too-deep = its variations are nested too deeply.
pdn-io = the file cannot be read as text.
menu-games = Games { $first } to { $last }
button-start = Start
button-back = Back
button-forward = Forward
button-skip = +5 moves
button-end = End
replay-alt = An animation of the game { $title }, { $length }.
replay-variation = -# From { $turn } on, this is a variation.
replay-too-long = That game is too long to animate: I draw up to { $n } moves.
