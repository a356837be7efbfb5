"""Reads other people's tables of scores. docs/programmers/spreadsheets.md has the steps."""
