"""Where a game stands, and how it got there."""
