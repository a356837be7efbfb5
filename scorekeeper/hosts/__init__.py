"""Where the app runs: a window, a server, or the browser itself."""
