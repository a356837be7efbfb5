"""Past games, their players and the record book."""
