"""What the writer and the reader of our PDFs agree on: attachments, fields and limits."""

import re

GAMES_ATTACHMENT = "scorekeeper.json"
FORM_ATTACHMENT = "scorekeeper-form.json"

MAX_MEGABYTES = 32
MAX_PAGES = 5_000
MAX_FIELDS = 20_000
MAX_ATTACHMENT_MEGABYTES = 16

#: The name of a cell of the form. Its numbers count from 1.
FIELD = re.compile(
    r"(?:game(?P<game>\d{1,5})_)?hand(?P<hand>\d{1,4})_side(?P<side>\d)_(?P<row>\w+)"
)
