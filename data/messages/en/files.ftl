# Reading people's files: word lists, tile files and recorded throws.

## Words: how a list was read. The table `run` records the English layouts.

reading = { $file }: { $encoding }, { $layout }; { $words }; { $skipped }
reading-known = { $name }
reading-guessed = { $name } (guessed)
reading-nothing-skipped = nothing skipped
reading-skipped = skipped { $list }
reading-reason = { $count } { $why ->
    [asked] as asked
    [title] title
    [header] header
    [comment] comment
    [blank] blank
    [continuation] continuing a cell
    [no-column] with nothing in the column
    [no-entry] with no word
    [several-lines] with several lines in the cell
    [no-letters] with no letter
    [no-word] with digits or symbols ({ $entries })
    [total] of totals
    [over-limit] over 255 letters
    [no-weight] of weight 0
    [capitals] with capitals
    [short] too short
    [long] too long
    [unplayable] unplayable
   *[repeat] repeated
    }
layout-plain = plain list
layout-phrases = plain list with many phrases (each is one entry)
layout-text = running text
layout-hunspell = Hunspell dictionary (stems only, without their inflected forms)
layout-program = strings of a program
layout-program-key = strings of a program (`{ $key }`)
layout-defined = words with definitions
layout-between-numbers = words between numbers
layout-after-number = words after a count, rank or bullet
layout-before-number = words with a count
layout-json = JSON, words at `{ $path }`
layout-one-line = one line of words parted by { $split }
layout-column = column { $column } of a table split at { $split }
layout-split = { $code ->
    [x9] tabs
    [x20] spaces
   *[other] `{ $mark }`
    }
layout-sheet = { $layout } in sheet `{ $sheet }`
hint-weight = the counts are not used; { $option } counts each word that often
hint-encoding = { $option } overrules the guess
hint-column = { $option } takes the first word
hint-text = { FIELD("text") } takes every word

## Any file

error-unreadable-file = cannot read the file: { $cause }
error-truncated = the file is truncated: it ends in the middle of its data
    .help = download or copy it again
error-folder-as-file = this is a folder, not a text file
    .help = name its files
error-binary = this is binary data, or UTF-16 without a byte-order mark
    .help = save it as text or CSV in UTF-8, or set { FIELD("encoding") } to utf-16le
error-document = this is a PDF, RTF or XML document, not a text file
    .help = save it as CSV or text in UTF-8
error-web-page = this is a web page, not a text file
    .help = download the raw file instead
error-lfs-pointer = this is a Git LFS pointer, not a text file
    .help = fetch the file with `git lfs pull`
error-other-archive = this is an xz or zstd archive, not a text file
    .help = unpack it, or pack it with gzip or zip
error-utf-32 = this is UTF-32, not a text file
    .help = save it in UTF-8
error-workbooks-not-read = this is a workbook or a zip archive, and this build reads neither
    .help = unpack it, or save it as CSV
error-unpacks-too-large = the file unpacks to more than the limit of 256 MiB
    .help = unpack it first, or save it as CSV
error-damaged-archive = this is not a workbook or archive that can be read ({ $cause })
    .help = save it as CSV or text
error-encrypted = the file is encrypted
    .help = save a copy without a password
error-unsaved-formula = a formula in column { $column } has no saved value
    .help = open the workbook in a spreadsheet program, and save it
error-far-cell = a sheet has cells so far apart that they span more than the limit of { $most } cells
    .help = delete the stray cell, or save the workbook as xlsx
error-several-files = the archive holds { $count } files ({ $names })
    .help = unpack it, and name those to read
error-several-sheets = the workbook has several sheets
error-no-sheet = the workbook has no sheet `{ $name }`
error-undecodable = the text is not valid { $encoding } here; the file is truncated, damaged or in another encoding, or joins parts in two
error-mixed-encodings = `{ $text }` is in UTF-8, but an earlier line is not; the file joins parts in two encodings
    .help = save all of it as UTF-8; or, if it has only one encoding, name that with { FIELD("encoding") }
error-long-line = the line is longer than the limit of 64 KiB
error-long-line-of-words = { error-long-line }
error-open-quote = a quote is never closed

## Word lists

error-empty-list = the list is empty
error-few-words = read as { $layout }, the list has no words or few ({ $skipped })
error-not-words = much of the list would not be words, such as `{ $entry }`
error-several-words = the lines hold several words each, as in `{ $line }`, and do not look like definitions
error-two-word-columns = columns { $left } and { $right } could both hold the words (`{ $one }`, `{ $other }`), and no header says which
error-no-list-column = there is no column `{ $column }` in `{ $found }`; give a name from the header, or a number from 1
error-swallowed-rows = a quote makes one word of this row and the rows below it
error-not-a-weight = a weight must be a whole number, not `{ $cell }`
error-weights-too-large = the weights add up to more than the limit of 10^13
error-invalid-json = this is not valid JSON: { $cause }
error-unclear-part = it is not clear which part of the file holds the words
error-word-rows-not-saved = cannot save the rows: { $cause }

## Tile sets

error-unreadable-tiles = cannot read the tile file: { $cause }
error-tile-file-too-large = a tile file may be at most 1 MiB
error-several-tile-sheets = the workbook has several sheets
    .help = keep only the sheet of tiles
error-no-tile-header = no header names the columns
    .help = start the file with the line `tile,points,count`
error-no-tile-column = the header has no `{ $text }` column
    .help = it needs `tile,points,count`
error-repeated-tile-column = the header has two `{ $text }` columns
    .help = remove one
error-extra-cells = the row has more cells than the header
    .help = other spellings go in a column named `also`
error-not-a-tile = `{ $text }` is not a tile
    .help = write 1 to { $most } letters without spaces, or `?` for the blank
error-not-a-spelling = `{ $text }` is not a spelling
    .help = write 1 to { $most } letters, with spaces between spellings
error-repeated-tile = `{ $text }` is listed twice
    .help = keep one
error-no-such-tile = the set has no tile `{ $text }`
error-spelled-blank = the blank cannot have other spellings
error-tile-number = { $column } must be a whole number from 0 to { $most }, not `{ $text }`
error-too-many-tiles = a tile set may have at most { $most } tiles
error-too-many-tile-kinds = a tile set may have at most { $most } kinds of tile
error-too-many-spellings = a tile set may have at most { $most } other spellings
error-no-tiles = the bag has no letters
    .help = add a row for each tile, such as `A,1,9`
error-no-letters-left = no letter of the list is left to make tiles of
error-bag-size = the bag must hold from { $least } to 250 tiles, to have the blanks and one of each letter

## Racks

error-small-bag = the bag `{ $bag }` holds { $count } tiles, and a rack takes 7
    .help = add tiles to it
error-not-in-bag = `{ $character }` in `{ $text }` is not a tile of `{ $bag }`
    .help = write the tiles' letters, and `?` for a blank
error-too-many-kept = { $count } tiles are kept, and a rack holds 7
error-too-few-unseen = { $count } tiles are unseen, and the rack needs { $needed } more
error-beyond-bag = { $asked } of { $tile } are kept or unseen, and the bag `{ $bag }` has { $held }
hint-part-letters = part single letters with a space

## Recorded throws

error-nothing-to-test-against = the chances of this game's payouts are not known, so there is nothing to test against
error-no-numbers = the file holds no numbers
    .help = it should have a row for each throw, or for each payout and its count
error-no-results = the file has no column of this game's results
    .help = it should have one of { $names } in each row
error-no-throws-in-file = the file holds no throws
error-unclear-payouts = it is not clear which column holds the payouts in `{ $row }`
error-no-payout-column = there is no column `{ $column }` in `{ $row }`
error-unclear-counts = it is not clear which column of `{ $row }` holds the counts
error-only-shares = `{ $row }` gives shares or percentages, and no counts
    .help = add a column `count`: the test depends on how many throws there were
error-two-way-tally = `{ $row }` starts what looks like a two-way tally, which cannot be read
    .help = write a row for each pair of faces, under the header `die 1,die 2,count`
error-tally-or-grid = `{ $row }` starts either a two-way tally, which needs a row for each pair of faces under `die 1,die 2,count`, or a grid of throws, which needs its columns named
error-second-table = another table starts here, below the throws
    .help = move it to a sheet of its own, or beside the throws with an empty column between
error-too-long-across = a table that runs across may have at most 1,000 rows and 1 MiB
    .help = put each throw on a row of its own
error-too-many-groups = the column has more than the limit of { $most } names
error-not-a-payout = `{ $cell }` is not a payout
    .help = write a number, or start the line with # to leave it out
error-not-a-face = `{ $cell }` is not a face of a die
    .help = write the face, or empty the cell to leave the throw out
error-not-a-result = `{ $cell }` is not a result of this game
    .help = write one of { $names }, or start the line with # to leave it out
error-ambiguous-rounding = `{ $cell }` is near more than one payout of this game
    .help = write more decimals, or a fraction such as 1/3
error-ambiguous-payout = `{ $cell }` can be read two ways
    .help = write thousands without a mark
error-not-a-count = a count must be a whole number, not `{ $cell }`
error-counts-too-large = the counts add up to more than the limit of 10^15

check-in-sheet = in sheet `{ $sheet }`, { $layout }
check-grid = a payout in each cell of columns { $columns }
check-across = { $layout }, with the rows read as columns
check-left-out = { $file }: { $count } { $count-n ->
    [one] entry is empty or unfinished, and was
   *[other] entries are empty or unfinished, and were
    } left out.
check-other-sheets = { $file }: no throws were found in these sheets: { $sheets }.
check-too-even = { $count-n ->
    [one] { $count } file is
   *[other] { $count } files are
    } too even
check-evenness = { $file }: the counts are closer to the expected ones than honest dice come once in a thousand files.
check-copy = { $file } has the same throws as { $other }, and they are too many to be alike by chance.
label-too_even = too even
label-copy_of = copy of
help-check-by = Check the rows of each value of this column, such as each student's, as a file of their own
    .value = N|NAME
help-check-weight = Where the counts are, in a table of frequencies [default: detected]
    .value = N|NAME
help-check-sheet = The one sheet to read [default: each sheet of throws, as a file of its own]
    .value = NAME
help-check-encoding = The files' encoding, such as windows-1250 [default: detected]
    .value = NAME
