"""One module for each section. Its `measure` takes a `Run` and returns figures."""
