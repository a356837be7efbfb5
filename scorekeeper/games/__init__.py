"""Games: their facts, standings, files and store."""
