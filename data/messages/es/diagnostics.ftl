# How a diagnostic is put together, and what the system has to say.

diagnostic-error = error: { $text }
diagnostic-warning = aviso: { $text }
diagnostic-help = ayuda
diagnostic-in = { $first }: { $then }
diagnostic-advised = { $first }; { $then }
diagnostic-try = prueba con { $offers }
diagnostic-or = { $list } o { $item }
diagnostic-line = { $file }, línea { $line }
diagnostic-standard-input = entrada estándar
offer-set = { FIELD($field, $value) }
offer-field = { FIELD($field) }
offer-whole-lines = { FIELD("column", "line") } (cada línea entera)
offer-text = { FIELD("text") } (cada serie de letras es una palabra)
offer-encoding = { FIELD("encoding", "NOMBRE") }
error-cancelled = el trabajo se canceló
error-system = { $cause }
system-not-found = no existe tal archivo o carpeta
system-denied = permiso denegado
system-folder = es una carpeta
system-not-folder = una parte de su ruta no es una carpeta
system-full = no queda espacio en el dispositivo
system-too-large = el archivo es demasiado grande para el sistema
system-read-only = la unidad es de solo lectura
system-bad-name = el nombre no es válido, o es demasiado largo

system-unwritable = no se puede escribir
error-workbook = no se puede crear el libro: { $cause }
error-workbook-draft = no se puede escribir el archivo temporal del libro en { $folder }: { $cause }
    .help = haz sitio allí, o define TMPDIR
