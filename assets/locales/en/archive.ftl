# The archive: searches, the explorer and collections.

archive-empty = The archive is empty. Games between members enter it as they end, and organisers add others with /collection add.
archive-found = 🗂️ I found { $n } { $n ->
        [one] game
       *[other] games
    }.
archive-none-found = The archive has no such game.
archive-condition-player = player: { $name }
archive-condition-opponent = opponent: { $name }
archive-condition-side = side: { $side }
archive-condition-won = won
archive-condition-drawn = drawn
archive-condition-lost = lost
archive-condition-event = event: { $name }
archive-condition-position = with the given position
archive-open = Open a game
archive-exported = The file holds { $n } { $n ->
        [one] game
       *[other] games
    }.
archive-exported-part = Those are the latest of { $total }, since no more fit. Narrow the search to get the others.
archive-no-player = The archive has no player named "{ $text }". Begin to type a name, and choose from the list.
archive-no-event = The archive has no event named "{ $text }". Begin to type a name, and choose from the list.
archive-which-name = "{ $text }" could be { $names }. Choose one from the list.
archive-no-opening = I cannot tell which opening "{ $text }" is. Begin to type its name, and choose from the list.
archive-bad-date = I cannot read "{ $text }" as a date. Write a year, a month or a day, such as 1950, 1950.05 or 1950.05.17, or a span, such as 1947-1950.
archive-no-member = That member has no game in the archive.
archive-on-the-clock = The archive is closed to you while your rated game is on the clock. Ask again when it is over.
archive-game-gone = That game is no longer in the archive.
archive-size = 🗂️ The archive holds { $n } { $n ->
        [one] game
       *[other] games
    }, and its limit is { $limit }.
archive-full = The archive has reached its limit of { $limit } games, so I stopped there. Remove a collection or ask the bot's operator to raise the limit, and then add the file again.

explorer-club = 🧭 The club's games
explorer-player = 🧭 Games of { $name }
explorer-player-side = 🧭 Games of { $name } as { $side }
explorer-total = { $n } { $n ->
        [one] game
       *[other] games
    } reached this position, with { $side } to move.
explorer-none = No game in the archive reached this position.
explorer-legend = -# Games · + wins for { $first }, = draws, − wins for { $second }
explorer-rarer = Rarer moves
explorer-to-board = To the board
explorer-two-starts = Give an opening or a position, not both.
explorer-russian-openings = The openings that I know are those of Russian draughts. In another variant, give `fen` or `moves`.

collection-progress = Adding to the archive. Games so far: { $n }.
collection-removing = Removing the collection. Games so far: { $n } of { $total }.
collection-added = I added { $n } new { $n ->
        [one] game
       *[other] games
    } to the archive, in the collection { $name }.
collection-known = { $n } { $n ->
        [one] game was
       *[other] games were
    } there already, and will not count twice.
collection-annotated = Of those, games that took this file's comments: { $n }.
collection-notes-ignored = Games that kept the comments of another collection instead of this file's: { $n }. To replace those, remove that collection and add this file again.
collection-assumed = { $n } { $n ->
        [one] game names
       *[other] games name
    } no variant, so I told it from the notation.
collection-too-big = That file is too big: I take up to { $n } MB. Split it, or ask the bot's operator to add it.
collection-too-many = The archive has its limit of { $limit } collections. Remove one, or add the file to one that is there.
collection-none = It has no collections. Organisers add them with /collection add.
collection-line = - { $name }: { $n } { $n ->
        [one] game
       *[other] games
    }
collection-unknown = There is no collection named "{ $text }". /collection list shows them all.
collection-not-yours = Only the member who began that collection, a moderator or a holder of the organisers' role can add to it or remove it.
collection-confirm = Remove the collection { $name }, with its { $n } { $n ->
        [one] game
       *[other] games
    }? Those that were played here or are in another collection will stay, but lose the comments that this one gave them.
collection-removed = I removed the collection { $name }, and { $n } { $n ->
        [one] game
       *[other] games
    } with it.
button-remove-collection = Remove the collection
review-opening = Opening: { $name }

command-archive = archive
    .about = Find games in this server's archive, and export them
option-archive-player = player
    .about = A member, or a player from a collection
option-archive-opponent = opponent
    .about = Whom they played
option-archive-side = side
    .about = The side that the player had
option-archive-result = result
    .about = For the player, or against the opponent; with neither, for the side, or the one that moved first
option-archive-event = event
    .about = A tournament or a match
option-archive-date = date
    .about = A year, a month, a day or a span, such as 1950, 1950.05.17 or 1947-1950
option-archive-opening = opening
    .about = An opening of Russian draughts
option-archive-fen = fen
    .about = A position that the game reached
option-archive-variant = variant
    .about = Only games of this variant
command-explore = explore
    .about = The moves played from a position in this server's archive, with their results
option-explore-fen = fen
    .about = The position; the start if left out
option-explore-player = player
    .about = Count only the games of this member, or player from a collection
option-explore-side = side
    .about = Count only the games in which that player had this side
option-explore-opening = opening
    .about = Begin from this opening of Russian draughts
command-collection = collection
    .about = The collections of games in this server's archive
command-collection-add = add
    .about = Add the games of a PDN file to the archive (for organisers)
command-collection-list = list
    .about = Show the collections and the size of the archive
command-collection-remove = remove
    .about = Remove a collection from the archive (for organisers)
option-collection-name = name
    .about = The collection's name
option-collection-variant = variant
    .about = The variant of the games whose tags name none
choice-won = Won
choice-drawn = Drawn
choice-lost = Lost
