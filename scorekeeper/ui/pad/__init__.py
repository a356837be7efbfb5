"""The pad, where a hand is entered."""
