"""What `flet build` wraps: an entry point and an icon, at the root of a folder."""
