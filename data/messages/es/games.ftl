# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = no hay ningún juego incluido que se llame `{ $name }`
error-no-game = `{ $name }` no es un juego incluido ni un archivo, y no tiene dados como 3d6
error-unreadable-game = no se puede leer el archivo de juego { $file }: { $cause }
error-game-too-large = { $file } pasa de 1 MiB, el límite de un archivo de juego
error-unknown-parameter = { $game } no tiene el parámetro `{ $name }`

## Números

error-bad-number = se esperaba un número, como 40 o 1.95
error-ambiguous-number = esto se puede leer de dos maneras
    .help = escribe mil como 1000, y los decimales como en 1.5
error-number-too-long = este número no cabe en 64 bits
    .help = usa 18 cifras como máximo
error-bad-amount = se esperaba un número positivo de hasta cuatro decimales, como 10 u 8.5
error-amount-too-large = el límite es 10^12
    .help = prueba con 1000
error-bad-count = se esperaba un número entero de 1 en adelante, como 1000000, 2.5e9 o 10M
error-count-too-large = el límite es 10^15
    .help = prueba con 1e9
error-number-out-of-range = se esperaba un número entero de { $least } a { $most }
error-number-too-small = se esperaba un número entero de { $least } en adelante
error-bad-seed = se esperaba un número entero de 0 a 2^64 - 1, como 42 o 0x2a
