# Reading people's files: word lists, tile files and recorded throws.

## Words: how a list was read

reading = { $file }: { $encoding }, { $layout }; { $words }; { $skipped }
reading-known = { $name }
reading-guessed = { $name } (supuesta)
reading-nothing-skipped = nada omitido
reading-skipped = líneas omitidas: { $list }
reading-reason = { $count } { $why ->
    [asked] a petición
    [title] de título
    [header] de encabezado
    [comment] de comentario
    [blank] en blanco
    [continuation] de continuación de una celda
    [no-column] sin nada en la columna
    [no-entry] sin palabras
    [several-lines] con varias líneas en la celda
    [no-letters] sin letras
    [over-limit] de más de 255 letras
    [no-weight] de peso 0
    [capitals] con mayúsculas
    [short] bajo la longitud mínima
    [long] sobre la longitud máxima
    [unplayable] que no se pueden jugar
   *[repeat] por repetición
    }
layout-plain = lista simple
layout-phrases = lista simple con muchas frases (cada una es una entrada)
layout-text = texto corrido
layout-hunspell = diccionario Hunspell (solo raíces, sin sus formas flexionadas)
layout-program = cadenas de un programa
layout-program-key = cadenas de un programa (`{ $key }`)
layout-defined = palabras con definiciones
layout-between-numbers = palabras entre números
layout-after-number = palabras tras un número o una viñeta
layout-before-number = palabras con su frecuencia
layout-json = JSON, con las palabras en `{ $path }`
layout-one-line = una línea de palabras separadas por { $split }
layout-column = columna { $column } de una tabla separada por { $split }
layout-split = { $code ->
    [x9] tabuladores
    [x20] espacios
   *[other] `{ $mark }`
    }
layout-sheet = { $layout }, en la hoja `{ $sheet }`
layout-total = { $layout }, cuya última fila, `Total`, cuenta como palabra
layout-symbols = { $layout } (atención: entradas como `{ $entry }` llevan símbolos y no se pueden jugar)
hint-weight = las frecuencias no se usan; con { $option }, cada palabra cuenta esas veces
hint-encoding = { $option } indica otra codificación
hint-column = { $option } toma la primera palabra
hint-text = --text toma todas las palabras
