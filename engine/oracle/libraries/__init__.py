"""One package per library, named after its dialect, with a `LIBRARY` for the recorder."""
