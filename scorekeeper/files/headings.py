"""LEGACY: until the other readers import from the new places."""

from scorekeeper.files.foreign import is_mille_bornes, team_members

__all__ = ["is_mille_bornes", "team_members"]
