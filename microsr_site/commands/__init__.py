"""The subcommands of `microsr`. Each has a `run`, which takes the parsed arguments."""
