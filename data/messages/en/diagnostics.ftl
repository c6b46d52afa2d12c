# How a diagnostic is put together, and what the system has to say.

diagnostic-error = error: { $text }
diagnostic-warning = warning: { $text }
diagnostic-help = help
diagnostic-in = { $first }: { $then }
diagnostic-advised = { $first }; { $then }
diagnostic-try = try { $offers }
diagnostic-or = { $list } or { $item }
diagnostic-line = { $file }, line { $line }
diagnostic-standard-input = standard input
offer-set = { FIELD($field, $value) }
offer-field = { FIELD($field) }
offer-whole-lines = { FIELD("column", "line") } (each whole line)
offer-text = { FIELD("text") } (every run of letters is a word)
offer-encoding = { FIELD("encoding", "NAME") }
error-cancelled = the work was cancelled
error-system = { $cause }
system-not-found = there is no such file or folder
system-denied = permission is denied
system-folder = it is a folder
system-not-folder = a part of its path is not a folder
system-full = there is no space left on the device
system-too-large = the file is too large for the system
system-read-only = the drive is read-only
system-bad-name = the name is not valid, or is too long

system-unwritable = it cannot be written
error-workbook = cannot make the workbook: { $cause }
error-workbook-draft = cannot write the workbook's temporary file in { $folder }: { $cause }
    .help = make room there, or set TMPDIR
