# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = there is no built-in game `{ $name }`
error-no-game = `{ $name }` is neither a built-in game nor a file, and has no dice such as 3d6 in it
error-unreadable-game = cannot read the game file { $file }: { $cause }
error-game-too-large = { $file } is larger than 1 MiB, the limit for a game file
error-unknown-parameter = { $game } has no parameter `{ $name }`

## Numbers

error-bad-number = expected a number, such as 40 or 1.95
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
