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
    [no-word] con cifras o símbolos ({ $entries })
    [total] de totales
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
hint-weight = las frecuencias no se usan; con { $option }, cada palabra cuenta esas veces
hint-encoding = { $option } indica otra codificación
hint-column = { $option } toma la primera palabra
hint-text = { FIELD("text") } toma todas las palabras

## Any file

error-unreadable-file = no se puede leer el archivo: { $cause }
error-truncated = el archivo está cortado: termina en medio de sus datos
    .help = descárgalo o cópialo de nuevo
error-folder-as-file = esto es una carpeta, no un archivo de texto
    .help = indica sus archivos
error-binary = estos son datos binarios, o UTF-16 sin marca de orden de bytes
    .help = guárdalo como texto o CSV en UTF-8, o indica utf-16le en { FIELD("encoding") }
error-document = esto es un documento PDF, RTF o XML, no un archivo de texto
    .help = guárdalo como CSV o como texto en UTF-8
error-web-page = esto es una página web, no un archivo de texto
    .help = descarga el archivo original
error-lfs-pointer = esto es un puntero de Git LFS, no un archivo de texto
    .help = descarga el archivo con `git lfs pull`
error-other-archive = esto es un archivo comprimido con xz o zstd, no un archivo de texto
    .help = descomprímelo, o comprímelo con gzip o zip
error-utf-32 = el archivo está en UTF-32, que no se puede leer
    .help = guárdalo en UTF-8
error-workbooks-not-read = esto es un libro de cálculo o un archivo zip, y esta versión no los lee
    .help = descomprímelo o guárdalo como CSV
error-unpacks-too-large = descomprimido, el archivo supera el límite de 256 MiB
    .help = descomprímelo antes o guárdalo como CSV
error-damaged-archive = esto no es un libro de cálculo ni un archivo comprimido que se pueda leer ({ $cause })
    .help = guárdalo como CSV o texto
error-encrypted = el archivo está cifrado
    .help = guarda una copia sin contraseña
error-unsaved-formula = una fórmula de la columna { $column } no tiene ningún valor guardado
    .help = abre el libro en un programa de hojas de cálculo y guárdalo
error-far-cell = una hoja tiene celdas tan alejadas que abarcan más del límite de { $most } celdas
    .help = borra la celda suelta o guarda el libro como xlsx
error-several-files = el archivo comprimido contiene { $count } archivos ({ $names })
    .help = descomprímelo e indica cuáles leer
error-several-sheets = el libro tiene varias hojas
error-no-sheet = el libro no tiene ninguna hoja `{ $name }`
error-undecodable = aquí el texto no es { $encoding } válido; el archivo está cortado, dañado o en otra codificación, o une partes con dos distintas
error-mixed-encodings = `{ $text }` está en UTF-8, pero una línea anterior no; el archivo une partes con dos codificaciones
    .help = guárdalo entero como UTF-8; o, si solo tiene una codificación, indícala con { FIELD("encoding") }
error-long-line = la línea supera el límite de 64 KiB
error-long-line-of-words = { error-long-line }
error-open-quote = hay unas comillas sin cerrar

## Word lists

error-empty-list = la lista está vacía
error-few-words = leída como { $layout }, la lista tiene pocas palabras o ninguna ({ $skipped })
error-not-words = buena parte de la lista no serían palabras, como `{ $entry }`
error-several-words = cada línea tiene varias palabras, como en `{ $line }`, y no parecen definiciones
error-two-word-columns = las palabras podrían estar en la columna { $left } o en la { $right } (`{ $one }`, `{ $other }`), y ningún encabezado lo aclara
error-no-list-column = no hay ninguna columna `{ $column }` en `{ $found }`; indica un nombre del encabezado o un número a partir de 1
error-swallowed-rows = unas comillas unen esta fila y las siguientes en una sola palabra
error-not-a-weight = un peso debe ser un número entero, no `{ $cell }`
error-weights-too-large = la suma de los pesos supera el límite de 10^13
error-invalid-json = esto no es JSON válido: { $cause }
error-unclear-part = no está claro qué parte del archivo contiene las palabras
error-word-rows-not-saved = no se pueden guardar las filas: { $cause }

## Tile sets

error-unreadable-tiles = no se puede leer el archivo de fichas: { $cause }
error-tile-file-too-large = un archivo de fichas puede ocupar como máximo 1 MiB
error-several-tile-sheets = el libro tiene varias hojas
    .help = deja solo la hoja de las fichas
error-no-tile-header = ningún encabezado nombra las columnas
    .help = empieza el archivo con la línea `tile,points,count`
error-no-tile-column = el encabezado no tiene la columna `{ $text }`
    .help = necesita `tile,points,count`
error-repeated-tile-column = el encabezado tiene dos columnas `{ $text }`
    .help = quita una
error-extra-cells = la fila tiene más celdas que el encabezado
    .help = las otras grafías van en una columna llamada `also`
error-not-a-tile = `{ $text }` no es una ficha
    .help = escribe de 1 a { $most } letras sin espacios, o `?` para el comodín
error-not-a-spelling = `{ $text }` no es una grafía
    .help = escribe de 1 a { $most } letras, con espacios entre las grafías
error-repeated-tile = `{ $text }` aparece dos veces
    .help = deja solo una
error-no-such-tile = el juego de fichas no tiene la ficha `{ $text }`
error-spelled-blank = el comodín no puede tener otras grafías
error-tile-number = `{ $column }` debe ser un número entero de 0 a { $most }, no `{ $text }`
error-too-many-tiles = un juego de fichas puede tener como máximo { $most } fichas
error-too-many-tile-kinds = un juego de fichas puede tener como máximo { $most } tipos de ficha
error-too-many-spellings = un juego de fichas puede tener como máximo { $most } grafías alternativas
error-no-tiles = la bolsa no tiene letras
    .help = añade una fila por ficha, como `A,1,9`
error-no-letters-left = no queda ninguna letra de la lista con la que hacer fichas
error-bag-size = la bolsa debe tener entre { $least } y 250 fichas, para que quepan los comodines y una de cada letra

## Racks

error-small-bag = un atril lleva 7 fichas, y la bolsa `{ $bag }` tiene { $count }
    .help = añádele fichas
error-not-in-bag = `{ $character }`, en `{ $text }`, no es una ficha de `{ $bag }`
    .help = escribe las letras de las fichas, y `?` para un comodín
error-too-many-kept = se conservan { $count } fichas, y en un atril caben 7
error-too-few-unseen = las fichas no vistas son { $count }, y el atril necesita { $needed } más
error-beyond-bag = entre las fichas conservadas y las no vistas hay { $asked } de { $tile }, y la bolsa `{ $bag }` tiene { $held }
hint-part-letters = separa las letras sueltas con un espacio

## Recorded throws

error-nothing-to-test-against = no se conocen las probabilidades de los pagos de este juego, así que no hay con qué comparar
error-no-numbers = el archivo no contiene números
    .help = debe tener una fila por lanzamiento, o una por cada pago con su frecuencia
error-no-results = el archivo no tiene ninguna columna con los resultados de este juego
    .help = debe tener uno de { $names } en cada fila
error-no-throws-in-file = el archivo no contiene lanzamientos
error-unclear-payouts = no está claro qué columna contiene los pagos en `{ $row }`
error-no-payout-column = no hay ninguna columna `{ $column }` en `{ $row }`
error-unclear-counts = no está claro qué columna de `{ $row }` contiene las frecuencias
error-only-shares = `{ $row }` da proporciones o porcentajes, pero no frecuencias absolutas
    .help = añade una columna `veces`: la prueba depende de cuántos lanzamientos hubo
error-two-way-tally = con `{ $row }` empieza lo que parece una tabla de doble entrada, que no se puede leer
    .help = escribe una fila por cada par de caras, bajo el encabezado `dado 1;dado 2;veces`
error-tally-or-grid = con `{ $row }` empieza o bien una tabla de doble entrada, que necesita una fila por cada par de caras bajo `dado 1;dado 2;veces`, o bien una cuadrícula de lanzamientos, que necesita que indiques sus columnas
error-second-table = aquí empieza otra tabla, debajo de los lanzamientos
    .help = llévala a otra hoja, o ponla al lado de los lanzamientos con una columna vacía en medio
error-too-long-across = una tabla horizontal puede tener como máximo 1000 filas y 1 MiB
    .help = pon cada lanzamiento en su propia fila
error-too-many-groups = la columna supera el límite de { $most } nombres
error-not-a-payout = `{ $cell }` no es un pago
    .help = escribe un número, o empieza la línea con # para omitirla
error-not-a-face = `{ $cell }` no es una cara de un dado
    .help = escribe la cara, o vacía la celda para omitir el lanzamiento
error-not-a-result = `{ $cell }` no es un resultado de este juego
    .help = escribe uno de { $names }, o empieza la línea con # para omitirla
error-ambiguous-rounding = `{ $cell }` está cerca de más de un pago de este juego
    .help = escribe más decimales, o una fracción como 1/3
error-ambiguous-payout = `{ $cell }` se puede leer de dos maneras
    .help = escribe los miles sin separador
error-not-a-count = una frecuencia debe ser un número entero, no `{ $cell }`
error-counts-too-large = la suma de las frecuencias supera el límite de 10^15

check-in-sheet = en la hoja `{ $sheet }`, { $layout }
check-grid = un pago en cada celda de las columnas { $columns }
check-across = { $layout }, con las filas leídas como columnas
check-left-out = { $file }: se { $count-n ->
    [one] omitió { $count } entrada vacía o incompleta
   *[other] omitieron { $count } entradas vacías o incompletas
    }.
check-other-sheets = { $file }: no se encontraron lanzamientos en estas hojas: { $sheets }.
check-too-even = { $count-n ->
    [one] { $count } archivo es demasiado parejo
   *[other] { $count } archivos son demasiado parejos
    }
check-evenness = { $file }: las frecuencias se acercan tanto a las esperadas que con dados reales pasaría en menos de uno de cada mil archivos.
check-copy = { $file } tiene los mismos lanzamientos que { $other }, y son demasiados para coincidir por azar.
label-too_even = demasiado parejo
label-copy_of = copia de
help-check-by = Comprueba como un archivo aparte las filas de cada valor de esta columna, por ejemplo las de cada estudiante
    .value = N|NOMBRE
help-check-weight = Dónde están las frecuencias, en una tabla de frecuencias [por defecto: se detecta]
    .value = N|NOMBRE
help-check-sheet = La única hoja que se lee [por defecto: cada hoja de lanzamientos, como un archivo aparte]
    .value = NOMBRE
help-check-encoding = La codificación de los archivos, como windows-1252 [por defecto: se detecta]
    .value = NOMBRE
