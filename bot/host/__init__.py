"""The subcommands of `longshot`, for whoever hosts the bot. Each is imported only when run."""
