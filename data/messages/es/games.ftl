# What can be wrong with a game, and the faults that its rules can meet.

error-no-built-in-game = no hay ningún juego incluido que se llame `{ $name }`
error-no-game = `{ $name }` no es un juego incluido ni un archivo, y no tiene dados como 3d6
error-unreadable-game = no se puede leer el archivo de juego { $file }: { $cause }
error-game-too-large = { $file } pasa de 1 MiB, el límite de un archivo de juego
error-unknown-parameter = { $game } no tiene el parámetro `{ $name }`

## Números

error-bad-number = se esperaba un número, como 40, 1.95 o 1/3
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

## Encontrar y leer un juego

error-expression-too-long = la expresión pasa de 1 MiB, que es el límite
error-game-not-text = esto no es texto en { $encoding }
    .help = guarda el archivo de juego como texto sin formato, con la codificación UTF-8
mend-did-you-mean = ¿quisiste decir `{ $text }`?
mend-choose = elige entre { $choices }
mend-no-choices = no hay ninguna opción

## TOML

error-bad-toml = esto no es TOML válido, el formato de los archivos de juego
    .help = cada línea es una clave con su valor, como pay = "2 * d", o un encabezado como [[rules]]
error-toml-too-deep = estas listas o tablas tienen demasiados niveles
error-repeated-key = esta clave aparece dos veces
    .help = escríbela una sola vez
mend-quote-key = una clave con tildes va entre comillas, como en "número" = 5
mend-quote-text = los textos y las expresiones van entre comillas, como en pay = "2 * d"
mend-quote-fraction = una fracción va entre comillas, como en p = "1/3"
mend-quote-function = la cabecera de una función va entre comillas, como en "golpe(bono)" = "d20 + bono >= 15"
mend-backslash = entre comillas dobles, escribe la barra invertida dos veces
mend-close-quote = cierra las comillas en la línea donde se abren
mend-close-bracket = cierra cada corchete o llave que abras
mend-plain-number = escribe los números sin comas ni ceros iniciales, como 1000 u 8.5, y las expresiones entre comillas
mend-no-break-space = esta línea tiene un espacio de no separación; vuelve a teclear sus espacios

## Las claves de un archivo de juego

error-wrong-value = se esperaba { $wanted }, pero hay { $found }
noun-text = texto
noun-quoted-text = texto entre comillas
noun-number = un número
noun-whole-number = un número entero
noun-positive-number = un número positivo
noun-decimal = un decimal
noun-truth = true o false
noun-date = una fecha
noun-list = una lista
noun-empty-list = una lista vacía
noun-table = una tabla
noun-expression = un número o una expresión entre comillas
noun-section = una sección
noun-sections = una serie de secciones encabezadas con corchetes dobles
noun-weights = una lista de pesos, como [1, 1, 2]
noun-faces = un número de caras, un intervalo, una lista de caras o una tabla de listas
noun-values = una lista de valores, como [1, 2, 3]
noun-like-first-face = una tabla como la de la primera cara
noun-face-value = un número entero o un nombre entre comillas
noun-lookup = una tabla como {"{"} 3 = 1, 4 = 10 {"}"}, o una lista
mend-heading = escribe el encabezado { $heading }
error-unknown-key = clave desconocida: `{ $name }`
error-key-not-given = falta `{ $key }`
    .help = añade { $example }
error-misplaced-key = `{ $key }` es de todo el juego, no de esta sección
    .help = ponlo al principio del archivo, antes de la primera línea que empiece por [
error-bad-name = `{ $name }` no se puede usar como nombre en las reglas
    .help = usa letras, cifras y _, empieza por una letra y evita { $keywords }
error-name-taken = otra cosa del juego ya tiene este nombre
    .help = dale a cada una su propio nombre
error-bad-function-head = se esperaba el nombre de una función, con sus parámetros entre paréntesis
    .help = escríbela como en "golpe(bono)" = "d20 + bono >= 15"
error-bad-version = no existe esa versión
    .help = escribe version = 2
error-later-version = este juego es de la versión { $version }, y este programa lee las versiones 1 y 2
    .help = instala un icosasim más reciente
error-unknown-combine = forma desconocida de combinar las reglas: `{ $name }`
error-rule-named-default = `default` es el nombre de los lanzamientos que no cumplen ninguna regla
    .help = dale otro nombre a esta regla
error-too-many-state-variables = esto pasa del límite de { $limit } números de estado
    .help = una lista ocupa uno por elemento, y una bolsa o una baraja que perdura, uno por clase; guarda menos
error-die-without-faces = un dado necesita al menos una cara
error-too-many-faces = este dado pasa del límite de 2^24 (16 777 216) caras
    .help = usa menos caras
error-bad-face-range = se esperaba un intervalo del número menor al mayor
    .help = escribe "0..36", o un número de caras sin comillas, o una lista entre corchetes
error-attribute-count = una cara tiene de 1 a { $limit } atributos
error-mixed-faces = aquí se mezclan números y nombres
    .help = usa una sola clase, o dale ambos a cada cara, como en {"{"} signo = "calavera", puntos = 0 {"}"}
mend-same-attributes = añádelo aquí: todas las caras tienen los atributos de la primera
mend-weights = para que una cara sea más probable, pon una línea como weights = [1, 3] debajo de faces = ["siete", "barra"]
error-weight-count = hay { $weights } pesos para { $faces } caras
    .help = da un peso a cada cara, y escribe los decimales con punto, como en 0.5
error-key-beside-from = `{ $key }` no puede ir con `from`
    .help = estas cartas salen de la baraja de la otra sección, así que quítalo
error-unknown-deck = no hay ninguna sección de dados anterior que se llame `{ $name }`
error-not-a-deck = `{ $name }` no es una baraja
    .help = añade `replace = false` a la sección de `{ $name }`
error-empty-lookup = se esperaba una tabla como {"{"} 3 = 1, 4 = 10 {"}"}, o una lista
error-lookup-too-fine = con los decimales de esta tabla, esto pasa de 64 bits

## Expresiones

error-unexpected-character = no se esperaba `{ $character }`
mend-comparison-signs = compara con ==, <= o >=
mend-and = escribe `and`
mend-or = escribe `or`
mend-not = escribe `not`; para que los dados exploten, pon ! justo después, como en 3d6!
mend-straight-quotes = usa comillas rectas: " y '
mend-minus = escribe el signo menos del teclado, -
mend-times = multiplica con *
mend-power = escribe las potencias con ^, como en 2^d4
mend-zero-before-point = escribe un 0 antes del punto, como en 0.5
error-percent-sign = `%` da un resto, y necesita un número detrás
    .help = escribe los porcentajes como fracciones, por ejemplo 30/100 o 0.3
mend-semicolons = separa las definiciones con punto y coma, como en `a = d6; b = d6; a + b`
mend-commas = separa los valores con comas
mend-operators = los operadores son + - * / // % ^ == != < <= > >= and or not in
error-unclosed-quote = estas comillas no se cierran
    .help = escribe un nombre así: 'rojo'
error-leading-zero = un número no puede empezar por 0
    .help = escribe mil como 1000 o 1_000, y los decimales con punto, como en 1.05
error-bad-whole-number = esto no es un número entero de 64 bits como máximo
    .help = escribe solo cifras, como en 1000; los dados se escriben como 3d6
error-value-expected = aquí se esperaba un valor
error-bracket-expected = aquí se esperaba `{ $bracket }`
error-attribute-expected = aquí se esperaba el nombre de un atributo
error-operator-expected = aquí se esperaba un operador o el final
mend-decimal-point = escribe los decimales con punto, como en 1.5, y los miles sin separador, como en 1500
mend-range-after-in = un intervalo va después de `in` o en una lista, como en `x in 1..18` y `[1..18]`
mend-no-spaces = escribe los dados sin espacios, como en 4d6kh3
mend-join-conditions = une las condiciones con `and` u `or`, en minúsculas
error-chained-comparison = `in` no puede formar parte de una cadena de comparaciones
    .help = une las dos con `and`
error-nothing-to-pay = esto define `{ $name }`, y nada dice después qué paga el juego
    .help = termina con el pago, como en `r = 2d6; r > 7`, o compara con `==`
error-loop-expected = se esperaba un nombre e `in` después de `for`
    .help = escríbelo como en `[x for x in 5d6 if x > 3]`
error-expression-too-deep = esta expresión pasa del límite de { $limit } niveles
    .help = cada operador de una cadena es un nivel; repártela en varias reglas, o usa `in [...]` o `sum([...])`

## Notación de dados

error-sides-expected = se esperaba el número de caras después de `d`
    .help = escríbelo como en 3d6, d%, 4dF o 2d(caras)
error-some-weights = unas de estas caras tienen peso y otras no
    .help = da un peso a cada una, como en d{"{"}1: 2, 6: 1{"}"}, o a ninguna
error-successes-not-last = `cs` debe ir al final
    .help = escríbelo como en 8d10!cs>=8
error-too-many-modifiers = esto pasa del límite de { $limit } modificadores
    .help = usa menos
error-modifier-without-number = { $name } necesita un número
    .help = escríbelo como en 4d6ro1, 2d6min3 o 5d10cs>=8
error-target-expected = se esperaba un número después de esto
    .help = escríbelo sin espacios, y un nombre entre paréntesis, como en 5d10cs>=(objetivo)
error-unknown-modifier = modificador desconocido: `{ $name }`
    .help = los modificadores son kh, kl, dh, dl, ro, rr, !, !!, x, xo, min, max y cs
mend-no-penetration = no hay dados penetrantes; ! y !! los hacen explotar
mend-drop = dl1 descarta el dado más bajo, y dh1 el más alto
mend-explode = ! hace explotar los dados
mend-min = min2 cuenta como 2 un dado más bajo
mend-max = max5 cuenta como 5 un dado más alto
error-ambiguous-equals = = tras unos dados puede comparar su total, o contarlos
    .help = == compara, y cs= cuenta
error-ambiguous-times = x ante un número puede multiplicar o hacer explotar los dados
    .help = * multiplica, y x= hace explotar
error-ambiguous-reroll = r relanza una vez en Foundry, y sin límite en Roll20
    .help = escribe ro o rr
error-ambiguous-unequal = != puede significar dados que explotan, o distinto
    .help = quita el = para que exploten, o pon espacios alrededor para comparar
error-ambiguous-target = { $sign } incluye el número en Roll20, y en otros sitios no
    .help = escribe { $sign }=, que lo incluye siempre
error-ambiguous-comparison = sin espacios, esto cuenta dados en Roll20, y compara su total en Avrae
    .help = pon cs antes del signo, o espacios a su alrededor
error-ambiguous-die = { $dice } puede ser uno de los dados { $name }, o un dado nuevo
    .help = uno de ellos se escribe como en { $name }[1], y un dado nuevo como 1{ $dice }
error-foreign-notation = `{ $mark }` es de otra notación, como la de AnyDice
    .help = estas son las equivalencias, y hay más en docs/notation.md:
        output 3d6             3d6
        {"["}highest 3 of 4d6]     4d6kh3
        {"["}explode d6]           d6!
        {"["}count {"{"}5,6{"}"} in 8d6]   count(8d6 in [5, 6])
        2@4d6                  highest(4d6, 2)
        {"{"}2d6, d8{"}"}              join(2d6, d8)
        c ? a : b              if(c, a, b)

## Nombres

error-unknown-name = dado o parámetro desconocido: `{ $name }`
mend-quote-name = el nombre de una cara va entre comillas: '{ $name }'
mend-set = dale un valor, como en { FIELD("set", $setting) }
error-stake-not-given = `{ $name }` no se puede usar aquí
    .help = el juego no tiene apuesta; dale una, como stake = 1 al principio de su archivo
error-circular-definition = `{ $name }` depende de sí mismo: { $path }
    .help = rompe el círculo; lo que deba durar de un lanzamiento al siguiente va en un [[state]]
error-recursion = la función `{ $name }` se llama a sí misma: { $path }
    .help = repítela con `[... for i in 1..n]`, con `!` o en rondas con un [[state]]
error-payout-used-early = `{ $name }` no se puede usar aquí
    .help = solo pueden leerlo `next` y lo que se informa en lugar del pago
error-throws-used-early = `{ $name }` no se puede usar aquí
    .help = solo puede leerlo lo que se pregunta sobre una ronda; cuenta los lanzamientos en un [[state]] con start = 0 y next = "n + 1"
error-unknown-function = función desconocida: `{ $name }`
error-not-a-function = `{ $name }` no es una función
    .help = ¿quisiste decir `{ $name }[...]`?
error-deck-expected = `left` lleva el nombre de una baraja
    .help = escríbelo como en `left(carta)`, para una sección [[dice]] con replace = false
mend-index-or-fresh-die = ¿quisiste decir `d[...]`? Un dado nuevo se escribe 1d(n)
error-face-not-shown = estos dados nunca muestran `{ $name }`
error-name-not-held = el otro lado nunca es `{ $name }`
error-unknown-attribute = atributo desconocido: `{ $name }`

## Tipos

error-wrong-type = se esperaba { $wanted }, pero hay { $found }
noun-condition = una condición
noun-fraction = una fracción
noun-name = un nombre
noun-whole-face = una cara entera
mend-pick-attribute = elige un atributo de los dados: { $choices }
mend-compare = compáralo con algo, como en `... == 7`
error-unlike-faces = estos dados tienen caras distintas
    .help = compara los atributos de uno en uno
error-decimal-as-whole = se esperaba un número entero, pero hay una fracción
    .help = las caras, el estado, los tamaños y los índices son enteros; divide con `//`, o usa floor, ceil o round
error-range-as-value = se esperaba un solo valor, pero hay un intervalo
error-list-as-value = se esperaba un solo valor, pero hay una lista
    .help = busca en una lista con `in`
error-group-as-value = se esperaba un solo valor, pero hay un grupo
    .help = usa una función como sum, max o count
error-dice-as-value = se esperaba un solo valor, pero hay un grupo de dados
    .help = elige uno con { $name }[1], o usa una función como sum, max o count
error-table-as-value = se esperaba un solo valor, pero hay una tabla
    .help = busca una clave, como en { $name }[k]
error-decimal-division = en la versión 1, `/` opera con números enteros, y aquí hay un decimal
    .help = multiplica en su lugar, como en `0.5 * stake`, o escribe version = 2, en la que `/` es exacta
error-ambiguous-division = esta / descarta el resto en la versión 1 y es exacta en la versión 2, y el juego no indica su versión
    .help = indica la versión al principio del archivo del juego, o escribe //, que descarta el resto en ambas
error-ambiguous-if = los dados que elige este if son un solo total en la versión 1 y un grupo en la versión 2, y el juego no indica su versión
    .help = indica la versión al principio del archivo del juego
error-product-too-fine = el denominador de esto no cabe en 64 bits
    .help = usa menos decimales, o redondea una parte
error-fractions-beside-dice = estos dados no pueden estar en un mismo grupo con estas fracciones
    .help = multiplica las fracciones para que sean enteras
error-wrong-arguments = argumentos incorrectos para `{ $name }`
    .help = escríbelo como `{ $name }({ $example })`
mend-count = escríbelo como `count(d, 6)` o `count(d >= 5)`
error-list-expected = aquí se esperaba una lista o un intervalo de longitud fija
    .help = escríbelo como en [1, 6] o 1..3
error-constants-expected = los dados se vuelven a lanzar según estos valores, así que no pueden leer dados ni estado
    .help = usa números y parámetros, o un solo objetivo, como `rr<=(n)`
error-too-many-counted = esta lista pasa del límite de 1000 valores
    .help = usa un intervalo
error-dice-expected = se esperaba un grupo o una tabla antes de un índice, y unos dados antes de un atributo
error-no-attributes = esto es un valor simple, sin atributos
    .help = quita el atributo
error-second-index = esto ya es un solo dado
    .help = quita el segundo índice
error-decimal-copies = los pesos de una baraja son números de copias
    .help = usa números enteros
error-mixed-results = se mezclan nombres y números como resultados
    .help = haz que todos los resultados sean nombres, como 'nada', o que todos sean números
error-names-add-up = lo que pagan las reglas se suma a lo largo de una ronda, y los nombres no se pueden sumar
    .help = da el nombre en `final`, y quita las reglas

## Lo que debe saberse de antemano

error-bad-index = se esperaba un número de 1 a { $most }
    .help = los elementos de un grupo se cuentan desde 1
error-negative-weight = un peso no puede ser negativo
    .help = 0 deja fuera la cara
error-start-not-fixed = esto no puede leer los dados ni el estado
    .help = `start` puede leer parámetros; decide lo demás en el primer lanzamiento de la ronda
error-too-many-nodes = con sus funciones y bucles desarrollados, el juego pasa del límite de { $limit } nodos
    .help = usa bucles más cortos; un grupo como 1000d6, o un valor de [let], cuenta una sola vez
error-calls-too-deep = con sus funciones desarrolladas, esto pasa del límite de { $limit } niveles
    .help = haz que se llamen menos funciones entre sí, o da nombre a algunos pasos en [let]
error-too-many-members = este grupo pasa del límite de { $limit } elementos
    .help = usa un intervalo o una lista más cortos
error-lasting-weights = los pesos de una baraja que perdura no pueden leer dados ni estado
    .help = da las copias de cada carta en la baraja completa, con números o parámetros

## Lo que es válido, pero difícilmente intencionado

error-bad-rank = se esperaba una posición de 1 a { $most }
    .help = 1 es la más alta
error-summed-test = esto comprueba el total de los dados, y no cada uno
    .help = count da cuántos dados cumplen una condición
error-empty-range = este intervalo está vacío
    .help = escribe primero el extremo menor
error-until-never-true = esto nunca se cumple, así que una ronda no puede terminar
mend-add-state = haz que `until` lea los dados, o añade un [[state]] que pueda leer
mend-read-state = haz que `until` lea el estado o los dados
error-game-without-dice = falta `dice`
    .help = añade una sección [[dice]], o escribe dados como 2d6 en una regla
error-game-without-rules = falta `rules`
    .help = di cuánto paga un lanzamiento, con líneas como estas al final:
        {"[["}rules]]
        pay = "{ $pay }"

## Fallos. $when está vacío, o nombra el lanzamiento y el estado tras un espacio.

fault-on-throw = {" "}en el lanzamiento { $throw }
fault-in-state = { $when } en el estado { $state }
error-overflow = desbordamiento{ $when }
    .help = cada paso debe caber en un entero de 64 bits, con sus decimales
error-division-by-zero = división entre cero{ $when }
    .help = evítala, como en `if(b == 0, 0, a / b)`
error-no-such-rank = no existe esa posición{ $when }
    .help = una posición va de 1 al tamaño del grupo
error-no-such-die = no existe ese dado{ $when }
    .help = se lanzan menos dados; evítalo con `if`
error-empty-group = no hay dados entre los que elegir{ $when }
    .help = evítalo, como en `if(n == 0, 0, max(d))`
error-group-outgrows = este grupo crece más que el espacio que se le reservó{ $when }
    .help = un bucle o un grupo cuyo tamaño no se puede prever tiene espacio para { $limit } elementos más que su mínimo; indica hasta dónde puede llegar, como en `1..min(n, 500)`
error-list-outgrows = esta lista crece más que el espacio que se le reservó{ $when }
    .help = la lista de un estado que crece tiene espacio para { $limit } elementos; si necesitas más, empieza con todas sus posiciones, como en `[0 for i in 1..50]`
error-missing-key = falta la clave{ $when }
    .help = añádela a la tabla, o evítalo: `if(k in premio, premio[k], 0)`
error-no-result = ninguna regla da un resultado{ $when }
    .help = añade una última regla sin `when`, o una línea como default = "'ninguno'" al principio del archivo
error-negative-keep = se conserva o se descarta un número negativo de dados{ $when }
    .help = usa `max(k, 0)`
error-payout-too-fine = el pago tiene más de cuatro decimales{ $when }
    .help = cuenta en una unidad menor
error-denominator-too-large = los pagos no tienen un denominador común de 10^6 como máximo{ $when }
    .help = redondéalos, como en `round(1000 * x) / 1000`
error-payout-too-large = el pago pasa del límite de 10^12{ $when }
    .help = cuenta en una unidad mayor
error-bad-dice-count = el número de dados { $negative-n ->
    [1] es negativo
   *[0] pasa del límite
    }{ $when }
    .help = un lanzamiento tiene de 0 a 10 000 dados en total
error-bad-sides = número de caras imposible{ $when }
    .help = un dado tiene de 1 a 2^24 (16 777 216) caras
error-bad-weights = pesos imposibles{ $when }
    .help = ninguno puede ser negativo y, reducidos a los menores enteros, deben sumar entre 1 y 10^12, o 2^24 en una baraja
error-deck-runs-out = la baraja se agota{ $when }
    .help = saca menos cartas, añade copias con `weights`, o repón con `reshuffle` una baraja que dura
error-endless-rethrow = estos dados nunca dejan de explotar o de relanzarse{ $when }
    .help = deja al menos una cara que no coincida
error-too-many-rethrows = estos dados pasan del límite de 10^6 lanzamientos adicionales{ $when }
    .help = haz que exploten o se relancen menos caras
error-round-too-long = una ronda pasa del límite de 10^7 lanzamientos{ $when }
    .help = asegúrate de que `until` se cumpla tarde o temprano
error-endless-round = una ronda no puede terminar nunca{ $when }
    .help = asegúrate de que `until` pueda cumplirse desde cualquier estado
error-no-such-index = el índice está fuera de rango{ $when }
    .help = un índice va de 1 al tamaño del grupo; evítalo con `if`
error-negative-power = el exponente es negativo{ $when }
    .help = usa una división, como en `1 / 2^n`
error-bad-chance = probabilidad imposible{ $when }
    .help = una probabilidad va de 0 a 1, con un denominador de 10^12 como mucho; prueba con `min(1, p)` o `max(0, p)`
