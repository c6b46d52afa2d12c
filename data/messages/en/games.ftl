# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = there is no built-in game `{ $name }`
error-no-game = `{ $name }` is neither a built-in game nor a file, and has no dice such as 3d6 in it
error-unreadable-game = cannot read the game file { $file }: { $cause }
error-game-too-large = { $file } is larger than 1 MiB, the limit for a game file
error-unknown-parameter = { $game } has no parameter `{ $name }`

## Numbers

error-bad-number = expected a number, such as 40, 1.95 or 1/3
error-ambiguous-number = this can be read two ways
    .help = write a thousand as 1000, and decimals as in 1.5
error-number-too-long = this number does not fit in 64 bits
    .help = use at most 18 digits
error-bad-amount = expected a positive number of up to four decimal places, such as 10 or 8.5
error-amount-too-large = the limit is 10^12
    .help = try 1000
error-bad-count = expected a whole number of at least 1, such as 1000000, 2.5e9 or 10M
error-count-too-large = the limit is 10^15
    .help = try 1e9
error-number-out-of-range = expected a whole number from { $least } to { $most }
error-number-too-small = expected a whole number of at least { $least }
error-bad-seed = expected a whole number from 0 to 2^64 - 1, such as 42 or 0x2a

## Finding and reading a game

error-expression-too-long = the expression is larger than 1 MiB, which is the limit
error-game-not-text = this is not { $encoding } text
    .help = save the game file as plain text, with the encoding UTF-8
mend-did-you-mean = did you mean `{ $text }`?
mend-choose = choose from { $choices }
mend-no-choices = there are none

## TOML

error-bad-toml = this is not valid TOML, the format of game files
    .help = each line is a key and its value, as in pay = "2 * d", or a heading such as [[rules]]
error-toml-too-deep = these lists or tables are nested too deeply
error-repeated-key = this key is given twice
    .help = give it once
mend-quote-key = a key with accents goes in quotes, as in "número" = 5
mend-quote-text = text and expressions go in quotes, as in pay = "2 * d"
mend-quote-fraction = a fraction goes in quotes, as in p = "1/3"
mend-quote-function = the head of a function goes in quotes, as in "hit(bonus)" = "d20 + bonus >= 15"
mend-backslash = between double quotes, write a backslash twice
mend-close-quote = close the quote on the line where it opens
mend-close-bracket = close each bracket that is opened
mend-plain-number = write numbers without commas or leading zeros, as in 1000 or 8.5, and expressions in quotes
mend-no-break-space = this line has a no-break space in it; type its spaces again

## The keys of a game file

error-wrong-value = expected { $wanted }, found { $found }
noun-text = text
noun-quoted-text = text in quotes
noun-number = a number
noun-whole-number = a whole number
noun-positive-number = a positive number
noun-decimal = a decimal
noun-truth = true or false
noun-date = a date
noun-list = a list
noun-empty-list = an empty list
noun-table = a table
noun-expression = a number or an expression in quotes
noun-section = a section
noun-sections = sections headed with double brackets
noun-weights = a list of weights, such as [1, 1, 2]
noun-faces = a number of faces, a range, a list of faces or a table of lists
noun-values = a list of values, such as [1, 2, 3]
noun-like-first-face = a table like the first face
noun-face-value = a whole number or a name in quotes
noun-lookup = a table such as {"{"} 3 = 1, 4 = 10 {"}"}, or a list
mend-heading = write the heading { $heading }
error-unknown-key = unknown key `{ $name }`
error-key-not-given = `{ $key }` is missing
    .help = add { $example }
error-misplaced-key = `{ $key }` belongs to the whole game, not to this section
    .help = move it to the top of the file, above the first line that starts with [
error-bad-name = `{ $name }` cannot be used as a name in rules
    .help = use letters, digits and _, start with a letter, and avoid { $keywords }
error-name-taken = this name is taken by something else in the game
    .help = give each a name of its own
error-bad-function-head = expected the name of a function, with its parameters in parentheses
    .help = write it as in "hit(bonus)" = "d20 + bonus >= 15"
error-bad-version = there is no such version
    .help = write version = 2
error-later-version = this game is of version { $version }, and this program reads versions 1 and 2
    .help = install a later icosasim
error-unknown-combine = unknown way to combine rules `{ $name }`
error-rule-named-default = `default` is the name for throws that match no rule
    .help = give this rule another name
error-too-many-state-variables = this passes the limit of { $limit } numbers of state
    .help = a list takes one for each member, and a bag or a deck that lasts one for each kind; keep fewer
error-die-without-faces = a die needs at least one face
error-too-many-faces = this die passes the limit of 2^24 (16,777,216) faces
    .help = use fewer faces
error-bad-face-range = expected a range from the lowest number to the highest
    .help = write "0..36", or a number of faces without quotes, or a list in brackets
error-attribute-count = a face has from 1 to { $limit } attributes
error-mixed-faces = numbers and names are mixed here
    .help = use one kind, or give each face both, as in {"{"} sign = "skull", pips = 0 {"}"}
mend-same-attributes = add it here: every face has the attributes of the first
mend-weights = to make a face likelier, put a line such as weights = [1, 3] under faces = ["seven", "bar"]
error-weight-count = there are { $weights } weights for { $faces } faces
    .help = give one weight for each face, and write decimals with a point, as in 0.5
error-key-beside-from = `{ $key }` does not go with `from`
    .help = these cards come from the other section's deck, so leave it out
error-unknown-deck = unknown earlier section of dice `{ $name }`
error-not-a-deck = `{ $name }` is not a deck
    .help = add `replace = false` to the section of `{ $name }`
error-empty-lookup = expected a table such as {"{"} 3 = 1, 4 = 10 {"}"}, or a list
error-lookup-too-fine = with this table's decimal places, this passes 64 bits

## Expressions

error-unexpected-character = unexpected `{ $character }`
mend-comparison-signs = compare with ==, <= or >=
mend-and = write `and`
mend-or = write `or`
mend-not = write `not`; to make dice explode, put ! right after them, as in 3d6!
mend-straight-quotes = use straight quotes: " and '
mend-minus = write the plain minus sign, -
mend-times = multiply with *
mend-power = write a power with ^, as in 2^d4
mend-zero-before-point = write a 0 before the point, as in 0.5
error-percent-sign = `%` gives a remainder, and needs a number after it
    .help = write a percentage as a fraction, such as 30/100 or 0.3
mend-semicolons = separate definitions with semicolons, as in `a = d6; b = d6; a + b`
mend-commas = separate values with commas
mend-operators = the operators are + - * / // % ^ == != < <= > >= and or not in
error-unclosed-quote = this quote is never closed
    .help = write a name as 'red'
error-leading-zero = a number cannot start with 0
    .help = write a thousand as 1000 or 1_000, and decimals with a point, as in 1.05
error-bad-whole-number = this is not a whole number of at most 64 bits
    .help = write digits only, as in 1000; dice are written as in 3d6
error-value-expected = expected a value here
error-bracket-expected = expected `{ $bracket }` here
error-attribute-expected = expected the name of an attribute here
error-operator-expected = expected an operator or the end here
mend-decimal-point = write decimals with a point, as in 1.5, and thousands with no mark, as in 1500
mend-range-after-in = a range goes after `in` or in a list, as in `x in 1..18` and `[1..18]`
mend-no-spaces = write dice without spaces, as in 4d6kh3
mend-join-conditions = join conditions with `and` or `or`, in lower case
error-chained-comparison = `in` cannot be part of a chain of comparisons
    .help = join the two with `and`
error-nothing-to-pay = this defines `{ $name }`, and nothing after it says what the game pays
    .help = end with the payout, as in `r = 2d6; r > 7`, or compare with `==`
error-loop-expected = expected a name and `in` after `for`
    .help = write it as in `[x for x in 5d6 if x > 3]`
error-expression-too-deep = this expression passes the limit of { $limit } levels
    .help = each operator in a chain is a level; split it into several rules, or use `in [...]` or `sum([...])`

## Dice notation

error-sides-expected = expected the number of faces after `d`
    .help = write it as in 3d6, d%, 4dF or 2d(sides)
error-some-weights = some of these faces have weights, and some have none
    .help = give each a weight, as in d{"{"}1: 2, 6: 1{"}"}, or none
error-successes-not-last = `cs` must come last
    .help = write it as in 8d10!cs>=8
error-too-many-modifiers = this passes the limit of { $limit } modifiers
    .help = use fewer
error-modifier-without-number = { $name } needs a number
    .help = write it as in 4d6ro1, 2d6min3 or 5d10cs>=8
error-target-expected = expected a number after this
    .help = write it without spaces, and a name in parentheses, as in 5d10cs>=(target)
error-unknown-modifier = unknown modifier `{ $name }`
    .help = the modifiers are kh, kl, dh, dl, ro, rr, !, !!, x, xo, min, max and cs
mend-no-penetration = there are no penetrating dice; ! and !! explode
mend-drop = dl1 drops the lowest die, and dh1 the highest
mend-explode = ! makes dice explode
mend-min = min2 counts a lower die as 2
mend-max = max5 counts a higher die as 5
error-ambiguous-equals = = after dice may compare their total, or count them
    .help = == compares, and cs= counts
error-ambiguous-times = x before a number may multiply, or make dice explode
    .help = * multiplies, and x= explodes
error-ambiguous-reroll = r rerolls once in Foundry, and for ever in Roll20
    .help = write ro or rr
error-ambiguous-unequal = != may mean exploding dice, or unequal
    .help = leave out = to explode, or put spaces around it to compare
error-ambiguous-target = { $sign } includes the number in Roll20, and not elsewhere
    .help = write { $sign }=, which always does
error-ambiguous-comparison = with no spaces, this counts dice in Roll20, and compares their total in Avrae
    .help = put cs before the sign, or spaces around it
error-ambiguous-die = { $dice } may be one of the dice { $name }, or a fresh die
    .help = one of them is written as in { $name }[1], and a fresh die as 1{ $dice }
error-foreign-notation = `{ $mark }` belongs to another notation, such as AnyDice's
    .help = these are the equivalents, and docs/notation.md has more:
        output 3d6             3d6
        {"["}highest 3 of 4d6]     4d6kh3
        {"["}explode d6]           d6!
        {"["}count {"{"}5,6{"}"} in 8d6]   count(8d6 in [5, 6])
        2@4d6                  highest(4d6, 2)
        {"{"}2d6, d8{"}"}              join(2d6, d8)
        c ? a : b              if(c, a, b)

## Names

error-unknown-name = unknown dice or parameter `{ $name }`
mend-quote-name = a face's name takes quotes: '{ $name }'
mend-set = give it a value, as in { FIELD("set", $setting) }
error-stake-not-given = `{ $name }` cannot be used here
    .help = the game has no stake; give it one, as in stake = 1 at the top of its file
error-circular-definition = `{ $name }` depends on itself: { $path }
    .help = break the circle; what must last from one throw to the next goes in a [[state]]
error-recursion = the function `{ $name }` calls itself: { $path }
    .help = repeat it with `[... for i in 1..n]`, with `!`, or in rounds with a [[state]]
error-payout-used-early = `{ $name }` cannot be used here
    .help = only `next`, and what is reported in place of the payout, can read it
error-throws-used-early = `{ $name }` cannot be used here
    .help = only what is asked of a round can read it; count the throws in a [[state]] with start = 0 and next = "n + 1"
error-unknown-function = unknown function `{ $name }`
error-not-a-function = `{ $name }` is not a function
    .help = did you mean `{ $name }[...]`?
error-deck-expected = `left` takes the name of a deck
    .help = write it as in `left(card)`, for a [[dice]] section with replace = false
mend-index-or-fresh-die = did you mean `d[...]`? A fresh die is written 1d(n)
error-face-not-shown = these dice never show `{ $name }`
error-name-not-held = the other side is never `{ $name }`
error-unknown-attribute = unknown attribute `{ $name }`

## Types

error-wrong-type = expected { $wanted }, found { $found }
noun-condition = a condition
noun-fraction = a fraction
noun-name = a name
noun-whole-face = a whole face
mend-pick-attribute = pick an attribute of the dice: { $choices }
mend-compare = compare it with something, as in `... == 7`
error-unlike-faces = these dice have different faces
    .help = compare one attribute at a time
error-decimal-as-whole = expected a whole number, found a fraction
    .help = faces, state, sizes and indices are whole; divide with `//`, or use floor, ceil or round
error-range-as-value = expected one value, found a range
error-list-as-value = expected one value, found a list
    .help = test for a list with `in`
error-group-as-value = expected one value, found a group
    .help = use a function such as sum, max or count
error-dice-as-value = expected one value, found a group of dice
    .help = pick one with { $name }[1], or use a function such as sum, max or count
error-table-as-value = expected one value, found a table
    .help = look up a key, as in { $name }[k]
error-decimal-division = in version 1 `/` works on whole numbers, and this has a decimal
    .help = multiply instead, as in `0.5 * stake`, or write version = 2, in which `/` is exact
error-ambiguous-division = this / drops the remainder in version 1 and is exact in version 2, and the game has no version
    .help = give the version at the top of the game file, or write //, which drops the remainder in both
error-ambiguous-if = the dice that this if picks are one total in version 1 and a group in version 2, and the game has no version
    .help = give the version at the top of the game file
error-product-too-fine = the denominator of this does not fit in 64 bits
    .help = use fewer decimal places, or round a part of it
error-fractions-beside-dice = these dice cannot be in one group with these fractions
    .help = multiply the fractions so that they are whole
error-wrong-arguments = wrong arguments for `{ $name }`
    .help = write it like `{ $name }({ $example })`
mend-count = write it like `count(d, 6)` or `count(d >= 5)`
error-list-expected = expected a list or a range of a fixed length here
    .help = write it as in [1, 6] or 1..3
error-constants-expected = dice are thrown again by these, so they cannot read dice or state
    .help = use numbers and parameters, or a single target such as `rr<=(n)`
error-too-many-counted = this list passes the limit of 1,000 values
    .help = use a range
error-dice-expected = expected a group or a table before an index, and dice before an attribute
error-no-attributes = this is a plain value, with no attributes
    .help = leave the attribute out
error-second-index = this is one die already
    .help = leave the second index out
error-decimal-copies = the weights of a deck are numbers of copies
    .help = use whole numbers
error-mixed-results = names and numbers are mixed as results
    .help = make every result a name, such as 'none', or every one a number
error-names-add-up = what the rules pay adds up over a round, and names cannot
    .help = give the name in `final`, and leave the rules out

## What must be known early

error-bad-index = expected a number from 1 to { $most }
    .help = the members of a group are counted from 1
error-negative-weight = a weight cannot be negative
    .help = 0 leaves the face out
error-start-not-fixed = this cannot read the dice or the state
    .help = `start` may read parameters; throw for anything else in the first throw of the round
error-too-many-nodes = with its functions and loops written out, the game passes the limit of { $limit } nodes
    .help = use shorter loops; a pool such as 1000d6, or a [let] value, counts only once
error-calls-too-deep = with its functions written out, this passes the limit of { $limit } levels
    .help = let fewer functions call each other, or name some steps under [let]
error-too-many-members = this group passes the limit of { $limit } members
    .help = use a shorter range or list
error-lasting-weights = the weights of a deck that lasts cannot read dice or state
    .help = give the copies of each card in the full deck, as numbers or parameters

## What is valid, but can hardly be meant

error-bad-rank = expected a rank from 1 to { $most }
    .help = 1 is the highest
error-summed-test = this tests the total of the dice, and not each of them
    .help = count gives how many dice pass a test
error-empty-range = this range is empty
    .help = write the lower end first
error-until-never-true = this is never true, so a round can never end
mend-add-state = make `until` read the dice, or add a [[state]] for it to read
mend-read-state = make `until` read the state or the dice
error-game-without-dice = `dice` is missing
    .help = add a [[dice]] section, or write dice such as 2d6 in a rule
error-game-without-rules = `rules` is missing
    .help = say what a throw pays, with lines such as these at the end:
        {"[["}rules]]
        pay = "{ $pay }"

## Faults. $when is empty, or names the throw and the state after a space.

fault-on-throw = {" "}on the throw { $throw }
fault-in-state = { $when } in the state { $state }
error-overflow = overflow{ $when }
    .help = every step must fit in a 64-bit integer, decimal places included
error-division-by-zero = division by zero{ $when }
    .help = guard it, as in `if(b == 0, 0, a / b)`
error-no-such-rank = no such rank{ $when }
    .help = a rank runs from 1 to the size of the group
error-no-such-die = no such die{ $when }
    .help = fewer dice are thrown; guard it with `if`
error-empty-group = no dice to choose from{ $when }
    .help = guard it, as in `if(n == 0, 0, max(d))`
error-group-outgrows = this group outgrows the room that was made for it{ $when }
    .help = a loop or a group whose size cannot be foreseen has room for { $limit } more members than its fewest; say how large it can get, as in `1..min(n, 500)`
error-list-outgrows = this list outgrows the room that was made for it{ $when }
    .help = a state's list that grows has room for { $limit } members; for more, start with all its places, as in `[0 for i in 1..50]`
error-missing-key = missing key{ $when }
    .help = add it to the table, or guard it: `if(k in prize, prize[k], 0)`
error-no-result = no rule gives a result{ $when }
    .help = add a last rule without `when`, or a line such as default = "'neither'" at the top of the file
error-negative-keep = a negative number of dice is kept or dropped{ $when }
    .help = use `max(k, 0)`
error-payout-too-fine = the payout has more than four decimal places{ $when }
    .help = count in a smaller unit
error-denominator-too-large = the payouts have no common denominator of at most 10^6{ $when }
    .help = round them, as in `round(1000 * x) / 1000`
error-payout-too-large = the payout passes the limit of 10^12{ $when }
    .help = count in a larger unit
error-bad-dice-count = the number of dice { $negative-n ->
    [1] is negative
   *[0] passes the limit
    }{ $when }
    .help = a throw has from 0 to 10,000 dice in all
error-bad-sides = impossible number of faces{ $when }
    .help = a die has from 1 to 2^24 (16,777,216) faces
error-bad-weights = impossible weights{ $when }
    .help = none may be negative, and as the least whole numbers they must add up to between 1 and 10^12, or 2^24 in a deck
error-deck-runs-out = the deck runs out{ $when }
    .help = draw fewer cards, add copies with `weights`, or make a deck that lasts whole with `reshuffle`
error-endless-rethrow = these dice can never stop exploding or rerolling{ $when }
    .help = leave at least one face that does not match
error-too-many-rethrows = these dice pass the limit of 10^6 extra throws{ $when }
    .help = let fewer faces explode or be rerolled
error-round-too-long = a round passes the limit of 10^7 throws{ $when }
    .help = see that `until` comes true sooner or later
error-endless-round = a round can never end{ $when }
    .help = see that `until` can come true from every state
error-no-such-index = the index is out of range{ $when }
    .help = an index runs from 1 to the size of the group; guard it with `if`
error-negative-power = the exponent is negative{ $when }
    .help = divide instead, as in `1 / 2^n`
error-bad-chance = impossible chance{ $when }
    .help = a chance runs from 0 to 1, with a denominator of at most 10^12; try `min(1, p)` or `max(0, p)`
