# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = there is no built-in game `{ $name }`
error-no-game = `{ $name }` is neither a built-in game nor a file, and has no dice such as 3d6 in it
error-unreadable-game = cannot read the game file { $file }: { $cause }
error-game-too-large = { $file } is larger than 1 MiB, the limit for a game file
error-unknown-parameter = { $game } has no parameter `{ $name }`
