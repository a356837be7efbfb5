"""The app behind a web server: for this computer, and for the table when the host shares it."""
