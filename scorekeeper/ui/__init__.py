"""The Flet app. It starts no thread or process and keeps no state in a module."""
