# The command line: its errors, its progress and where it writes.
