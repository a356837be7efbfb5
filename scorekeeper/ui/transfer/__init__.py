"""Games in and out: sheets, files, links and backups."""
