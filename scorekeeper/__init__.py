"""A score sheet for the card game Mille Bornes."""
