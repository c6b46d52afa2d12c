# A whole class: named samples, handouts and marking.

## The first value that reaches a target

help-at_least = Find the first value that gives the target or more, in place of the nearest
help-at_most = Find the first value that gives the target or less, in place of the nearest
solved-bound = { $bound ->
    [at_most] at most
   *[at_least] at least
    } { $target }
solved-first = With { $name } = { $value }, the { $figure } is { $reached }. That is the first value at which it is { solved-bound }.
solved-last = With { $name } = { $value }, the { $figure } is { $reached }. That is the highest value at which it is { solved-bound }.
solved-short = With { $name } = { $value } it is { $reached }.
solved-too-close = This game is solved to nine digits, and to those the { $figure } equals { $target }. It could be just on either side.
solved-crosses-again = The { $figure } does not move steadily with { $name }: it also passes { $target } between { $value } and { $high }.
solved-untried = From { $name } = { $value } on, not every value was worked out. { $steady-n ->
    [0] The { $figure } rises and falls, so an earlier value may do. More { FIELD("effort") } tries more of them.
   *[1] The { $figure } moves steadily over those that were.
    }
error-never-reached = no value of `{ $name }` that was tried makes the { target-figure } { solved-bound }; the nearest is { $reached }, with { $name }={ $value }{ $given-up-n ->
    [0] {""}
    *[other] , though some values make a game too large to solve
    }
error-always-reached = the { target-figure } is { solved-bound } with every value of `{ $name }` that was tried, so none is the first

## Words through a letter on the board

help-through = Letters on the board: a word of eight tiles through one of them is a bingo too
    .value = TILES
error-board-without-letters = { FIELD("through") } takes the letters on the board, such as `AET`
    .help = for a blank, write the letter that it stands for
racks-through = Words of eight tiles through a letter on the board ({ $letters }) count, and { $draws } of those draws make no other bingo.
racks-through-full = Through a letter on the board ({ $letters }), it makes { $words-n ->
    [0] no word
    [one] one word
   *[other] { $words } words
    } of eight tiles.
racks-through-filtered = No word of seven tiles, or of eight through a letter on the board ({ $letters }), is within reach and passes the filters.

## A class list

help-names = A class list, as text, CSV or a workbook: a sample for each name, in place of { FIELD("count") }
    .value = FILE
help-samples-column = The column of the names, by its heading or its number from 1; several are joined, as in 2,3
    .value = COLUMN
error-no-count = samples needs to know how many to draw
error-no-names = the file holds no names
    .help = put one name on each row
error-too-many-names = a class list may have at most { $most } names
    .help = split it, or use { FIELD("count") }
error-no-names-in-column = there is no column `{ $column }` with names in it
error-unclear-names = it is not clear which column holds the names
error-heading-among-names = `{ $row }` is a heading, but the rows above it look like names; move it to the top, or skip them if they are titles
error-heading-or-name = `{ $row }` may be a heading or a name; skip its line if it is a heading, and no line if it is a name
error-name-or-more = no heading says whether `{ $cell }` is part of the name
error-not-a-name = `{ $cell }` is not a name
    .help = correct the cell, or choose another with { FIELD("column") }
roster-read = { $file }: { $count-n ->
    [one] one name, “{ $first }”
   *[other] { $count } names, from “{ $first }” to “{ $last }”
    }
roster-doubles = A name that the list repeats has a number: { $list }.
roster-skipped = These rows of the list were not taken for names: { $list }.
roster-quoted = “{ $text }”
roster-more = { $count } more

## Handouts

help-no_answers = Make a handout: the game, the observed counts and tables to fill in, with no exact figure
error-long-handout = a handout has room for { $most } different results, and this game gives more
    .help = make fewer throws, or group the results, as in { FIELD("of", "payout // 10") }
error-too-many-handouts = a handout has at most { $most } pages, one for each sample
    .help = lower { FIELD("count") }
handout-name = Name: ______________________________
handout-of-student = { $name }
handout-of-sample = Sample { $number }. Name: ________________________
handout-task = Fill in the empty cells.
handout-more = This is the first of { $count } sheets. The page has them all, and the table `observed` their counts.
chart-observed = Observed counts
handout-of-game = { $game }: a worksheet

## Marking

handins-alike = { $first }; and so for { $count } more
