"""Rules, scores and problems in words, for the screens, the sheets and the command line."""
