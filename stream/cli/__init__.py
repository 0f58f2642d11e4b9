"""The pressbox command: one module a subcommand."""
