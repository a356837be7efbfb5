"""A hand followed card by card."""
