## A game's review

review-title = Review of { $title }
review-accuracy = { $side }: accuracy **{ $accuracy }%**
review-clean = Master finds no mistake by either side.
review-drift = No single move was a mistake: the game turned by small steps.
review-empty = This game has no moves to review.
review-fall = { $verdict }: { $side }'s chances fall from { $from }% to { $to }%.
review-deciding = This move decided the game.
review-turned = The game turned here.
review-none-own = Master finds no mistake of yours.
review-strip = { $played }  Better: { $better }
    .answer = The answer: { $route }
review-chart = Chances for { $side }, %
    .alt = A chart of { $side }'s chances: { $share }% at the start, { $stops }.
    .stop = { $share }% at move { $n }
    .end = Move { $n }
verdict-inaccuracy = Inaccuracy
    .count = { $n } { $n ->
        [one] inaccuracy
       *[other] inaccuracies
    }
verdict-mistake = Mistake
    .count = { $n } { $n ->
        [one] mistake
       *[other] mistakes
    }
verdict-blunder = Blunder
    .count = { $n } { $n ->
        [one] blunder
       *[other] blunders
    }

## What was wrong with a move. A standing is a clause about the side that made it.

comment-allows = It allows { $line }: { $gain }.
comment-missed = It misses { $line }: { $gain }.
comment-after = After { $line } { $standing }.
comment-now = Now { $standing }.
comment-better = { $route } would have { $standing ->
        [winning] won
        [better] kept the advantage
        [level] kept it level
       *[worse] held out longer
    }.
comment-stronger = { $route } was stronger.
comment-passed = The move is no plain mistake, but things went wrong from here on.
comment-nothing-better = In its short search Master saw nothing better, so the cause may lie earlier.
standing-winning = { $side } is winning
standing-better = { $side } has the advantage
standing-level = the position is level
standing-worse = { $side } is in trouble
standing-lost = { $side } is lost

## What a side gains by a line, as a clause.

gain-trades = { $side } gives { $given } to take { $taken }{ $ending ->
        [wins] {" "}and win the game
        [runs] {" "}and break through to crown
        [crowns] {" "}and crown
       *[none] {""}
    }
gain-takes = { $side } takes { $taken }{ $ending ->
        [wins] {" "}and wins the game
        [runs] {" "}and breaks through to crown
        [crowns] {" "}and crowns
       *[none] {""}
    }
gain-gives = { $side } gives { $given } to { $ending ->
        [wins] leave the other side without a move
       *[crowns] crown
    }
gain-quiet = { $side } { $ending ->
        [wins] leaves the other side without a move
       *[crowns] crowns a man
    }
gain-count = { $n ->
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
       *[other] { $n }
    }
gain-men = { gain-count } { $n ->
        [one] man
       *[other] men
    }
gain-kings = { $n ->
        [one] a king
       *[other] { gain-count } kings
    }

## Analysis

analysis-title = { $turn } { $standing ->
        [winning] The position is won.
        [better] The position is favourable.
       *[level] The position is level.
        [worse] The position is difficult.
        [lost] The position is lost.
    }
analysis-score = **{ $score }**
analysis-forced = **{ $result ->
        [win] Forced win
       *[loss] Forced loss
    }**
analysis-exact = **{ $result ->
        [win] Win
        [loss] Loss
       *[draw] Draw
    }** (certain, with best play)
analysis-gain = In the best line { $gain }.
analysis-key = -# +1.00 means that { $side } is { $variant ->
        [giveaway] clearly better placed
       *[other] about one man ahead
    }. I looked { $moves } ahead.
analysis-over = The game is over in this position.

## Hints

hint-forced = You have only one legal move.
hint-combination = There is a combination here. Look for something to give.
hint-win = You can finish the game here.
hint-material = You can win material or crown here.
hint-strong = There is no combination in sight, but one move is clearly the strongest.
hint-only = Take care: one move is clearly better than all the others.
hint-ahead = You are winning, and more than one move keeps it so.
hint-behind = Your position is bad, and Master sees no trick that saves it.
hint-quiet = There is nothing special here: more than one move will do.
hint-man = Look at your man on **{ $square }**.
hint-king = Look at your king on **{ $square }**.
hint-move = Play `{ $route }`.
hint-takes = With it { $gain }.
hint-gain = With { $line } { $gain }.

## A puzzle's themes

motif-sacrifice = sacrifice
motif-turkish-strike = Turkish strike (jumped pieces block the way)
motif-crowning-in-capture = crowning in mid-capture
motif-breakthrough = breakthrough
motif-endgame = endgame
