"""`xgrasp export` and its subcommands."""
