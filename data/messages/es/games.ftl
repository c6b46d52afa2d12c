# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = no hay ningún juego incluido que se llame `{ $name }`
error-no-game = `{ $name }` no es un juego incluido ni un archivo, y no tiene dados como 3d6
error-unreadable-game = no se puede leer el archivo de juego { $file }: { $cause }
error-game-too-large = { $file } pasa de 1 MiB, el límite de un archivo de juego
error-unknown-parameter = { $game } no tiene el parámetro `{ $name }`
