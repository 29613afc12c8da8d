"""`xgrasp eval` and its subcommands."""
