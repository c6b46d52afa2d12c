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
layout-total = { $layout }, whose last row, `Total`, counts as a word
layout-symbols = { $layout } (beware: entries such as `{ $entry }` hold symbols, so they are not playable)
hint-weight = the counts are not used; { $option } counts each word that often
hint-encoding = { $option } overrules the guess
hint-column = { $option } takes the first word
hint-text = --text takes every word
