"""One folder for each feature. Each gathers its parts as a `FEATURE`, for `bot.registry`."""
