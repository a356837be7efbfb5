"""Seating the players and starting a game."""
