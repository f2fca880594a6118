# Homework.

homework-titled = 📚 Homework: { $title }
homework-untitled = 📚 **Homework**
homework-set = { $n ->
        [one] There is one position
       *[other] There are { $n } positions
    } to solve by { $due }. Press the button: only you see your board, and only the organisers see your results.
homework-confirmed = The homework is set. /homework results shows how it is going.
homework-fewer = It is shorter than you asked for: of such puzzles I have only { $n }.
homework-will-remind = I will remind the channel on { $when }.
homework-reminder = ⏰ A reminder: it is due on { $due }.
homework-unfinished = Begun and not finished: { $members }
homework-overdue = The time is up. You can still solve it until it is closed, and will be marked as late.
homework-closed = It is closed.
homework-turnout = Members who began it: { $began }. Those who solved it all: { $complete }.
homework-solutions = The solutions:
homework-solutions-file = The solutions are in the file.

homework-position = position { $number } of { $count }
homework-task = { $side } to move. Find the best continuation.
homework-how = -# Tap a move or use /move. Do not type it in the chat, where everybody would see it.
homework-solved = ✅ { $number ->
        [1] Solved at the first try!
       *[other] Solved at try { $number }.
    }
homework-finished = You have finished the homework, and solved { $solved } of { $count }.
button-give-up = Give up
button-next-position = Next position

homework-due = Due on { $due }.
homework-no-pupils = Nobody has begun it.
homework-more-pupils = The file has { $n } more.
homework-solvers = How many solved each position: `{ $counts }`
homework-legend = -# A number is the try that solved a position, and `*` means late. `✗` gave up, `?` begun, `–` not begun.

homework-already-set = This channel has homework that is not yet due. End it with /homework close, or use another channel.
homework-overdue-not-yours = This channel has somebody else's homework, which is overdue but still open. Whoever set it, a moderator or a holder of the organisers' role can end it with /homework close.
homework-none = This channel has no such homework. Organisers give it with /homework set.
homework-not-yours = Only the member who set this homework, a moderator or a holder of the organisers' role can do that.
homework-is-closed = This homework is closed.
homework-bad-due = I cannot read "{ $text }" as a due date. Write a delay, such as 30min, 12h, 3d or 4w, a day, such as 2027-01-31, or a Discord timestamp.
homework-due-range = The due date must be between a minute and a year from now.
homework-bad-reminder = I cannot remind the channel "{ $text }" before the due date. Write a span that is shorter than the time allowed, such as 2h or 1d, or 0 for no reminder.
homework-two-sources = Choose one: your own `positions`, a `file` of them, or puzzles by `theme`, `rating` and `count`.
homework-no-positions = I found no position there. Write each as a FEN, followed by its solution.
homework-too-many = Homework can have up to { $n } positions.
homework-too-big = That file is too big for homework: I take up to { $n } MB.
homework-no-puzzles = I have no such puzzles for this variant. Choose another theme, or give `positions` of your own.
homework-unreadable = I could not read position { $number }, so nothing is set.
homework-too-long = Position { $number } comes with too many moves for a solution. Give the FEN of the moment that you want solved, and the moves from there.
homework-no-move = In position { $number } there is no move to make.
homework-too-many-moves = Position { $number } has more legal moves than I can offer to choose from.
homework-no-solution = In position { $number } I find no move that is clearly better than all the others. Write the solution that you want after its FEN.

puzzle-no-theme = I have no puzzle on that theme in this variant. Choose another, or leave it out.
stats-puzzles = 🧩 Puzzle rating: { $rating }

command-homework = homework
    .about = Give this channel positions to solve, and see who solved them
command-homework-set = set
    .about = Give this channel puzzles, or positions of your own, with a due date (for organisers)
command-homework-results = results
    .about = Who solved what at which try, also as CSV (for organisers)
command-homework-close = close
    .about = End this channel's homework and post its solutions (for organisers)
option-homework-due = due
    .about = A delay (3d, 12h) or the last day (2027-01-31); a week if left out
option-homework-positions = positions
    .about = Your own: each a FEN and its solution, such as W:Wc1,b2,h6:Bf2,b4,h4 b2-c3 b4:d2 c1:g1
option-homework-file = file
    .about = Your own positions as PDN: each game is a FEN and its solution
option-homework-theme = theme
    .about = The theme of the puzzles; any if left out
option-homework-rating = rating
    .about = How hard the puzzles are, from about 700 to 2300; 1200 if left out
option-homework-count = count
    .about = How many puzzles; 5 if left out
option-homework-title = title
    .about = A name for the homework
option-homework-reminder = reminder
    .about = How long before the due date to remind the channel (2h, 1d), or 0 for never
option-homework-earlier = earlier
    .about = 1 for the homework before the latest, 2 for the one before that, and so on
option-puzzle-theme = theme
    .about = The kind of combination; any if left out
choice-sacrifice = Sacrifice
choice-turkishstrike = Turkish strike
choice-crowningincapture = Crowning in mid-capture
choice-breakthrough = Breakthrough
choice-endgame = Endgame
