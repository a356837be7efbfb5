"""Reads what people type and save: bytes as text, numbers and dates."""
