# The help of the commands and their fields.
