# Una clase entera: muestras con nombre, fichas de trabajo y corrección.

## The first value that reaches a target

help-at_least = Busca el primer valor que da el objetivo o más, en lugar del más cercano
help-at_most = Busca el primer valor que da el objetivo o menos, en lugar del más cercano
solved-bound = { $bound ->
    [at_most] como mucho
   *[at_least] al menos
    } { $target }
solved-first = Con { $name } = { $value }, el valor de «{ $figure }» es { $reached }. Es el primero con el que vale { solved-bound }.
solved-last = Con { $name } = { $value }, el valor de «{ $figure }» es { $reached }. Es el más alto con el que vale { solved-bound }.
solved-short = Con { $name } = { $value } vale { $reached }.
solved-too-close = Este juego se resuelve con nueve cifras, y con ellas el valor de «{ $figure }» es igual a { $target }. Podría quedar justo a un lado o al otro.
solved-crosses-again = El valor de «{ $figure }» sube y baja al cambiar { $name }: también pasa por { $target } entre { $value } y { $high }.
solved-untried = A partir de { $name } = { $value } no se calcularon todos los valores. { $steady-n ->
    [0] El de «{ $figure }» sube y baja, así que podría servir uno anterior. Con más { FIELD("effort") } se prueban más.
   *[1] En los calculados, el de «{ $figure }» se mueve siempre en el mismo sentido.
    }
error-never-reached = ningún valor probado de `{ $name }` hace que { target-figure } sea { solved-bound }; lo más cercano es { $reached }, con { $name }={ $value }{ $given-up-n ->
    [0] {""}
    *[other] , aunque algunos valores dan un juego demasiado grande para resolverlo
    }
error-always-reached = { target-figure } es { solved-bound } con todos los valores probados de `{ $name }`, así que ninguno es el primero

## Words through a letter on the board

help-through = Letras del tablero: una palabra de ocho fichas que pase por una de ellas también es scrabble
    .value = FICHAS
error-board-without-letters = { FIELD("through") } lleva las letras del tablero, como `AET`
    .help = si es un comodín, escribe la letra que representa
racks-through = Cuentan las palabras de ocho fichas apoyadas en una letra del tablero ({ $letters }), y { $draws } de esas extracciones no dan otro scrabble.
racks-through-full = Con una letra del tablero ({ $letters }), { $words-n ->
    [0] no forma ninguna palabra
    [one] forma una palabra
   *[other] forma { $words } palabras
    } de ocho fichas.
racks-through-filtered = Ninguna palabra de siete fichas, ni de ocho con una letra del tablero ({ $letters }), está al alcance y pasa los filtros.

## A class list

help-names = Una lista de clase, en texto, CSV o un libro: una muestra por nombre, en lugar de { FIELD("count") }
    .value = ARCHIVO
help-samples-column = La columna de los nombres, por su encabezado o su número desde 1; varias se unen, como en 2,3
    .value = COLUMNA
error-no-count = samples necesita saber cuántas muestras sacar
error-no-names = el archivo no contiene nombres
    .help = pon un nombre en cada fila
error-too-many-names = una lista de clase puede tener como máximo { $most } nombres
    .help = divídela, o usa { FIELD("count") }
error-no-names-in-column = no hay ninguna columna `{ $column }` con nombres
error-unclear-names = no está claro qué columna contiene los nombres
error-heading-among-names = `{ $row }` es un encabezado, pero las filas de encima parecen nombres; súbelo al principio, o sáltalas si son títulos
error-heading-or-name = `{ $row }` puede ser un encabezado o un nombre; salta su línea si es un encabezado, y ninguna si es un nombre
error-name-or-more = ningún encabezado aclara si `{ $cell }` es parte del nombre
error-not-a-name = `{ $cell }` no es un nombre
    .help = corrige la celda, o elige otra con { FIELD("column") }
roster-read = { $file }: { $count-n ->
    [one] un nombre, «{ $first }»
   *[other] { $count } nombres, de «{ $first }» a «{ $last }»
    }
roster-doubles = Los nombres que se repiten en la lista llevan un número: { $list }.
roster-skipped = Estas filas de la lista no se tomaron por nombres: { $list }.
roster-quoted = «{ $text }»
roster-more = { $count } más

## Handouts

help-no_answers = Hace una ficha de trabajo: el juego, los recuentos observados y tablas para completar, sin cifras exactas
error-long-handout = en una ficha de trabajo caben { $most } resultados distintos, y este juego da más
    .help = haz menos lanzamientos, o agrupa los resultados, como en { FIELD("of", "payout // 10") }
error-too-many-handouts = una ficha de trabajo tiene como máximo { $most } páginas, una por muestra
    .help = reduce { FIELD("count") }
handout-name = Nombre: ______________________________
handout-of-student = { $name }
handout-of-sample = Muestra { $number }. Nombre: ________________________
handout-task = Completa las casillas vacías.
handout-more = Esta es la primera de { $count } fichas. La página las tiene todas, y la tabla `observed`, sus recuentos.
chart-observed = Recuentos observados
handout-of-game = { $game }: ficha de trabajo

## Marking

handins-alike = { $first }; y lo mismo en { $count } más
