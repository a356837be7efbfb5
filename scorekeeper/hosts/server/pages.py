"""The HTML that the server gives: the app, or a sentence that says why not."""

from pathlib import Path

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse

from scorekeeper.hosts import shell
from scorekeeper.locale import Phrase, Translator, best_language, translator

NO_KEY = Phrase("There is nothing to see without a link. Scan the host's QR code to join.")
OLD_KEY = Phrase("This link does not work any more. Ask the host for a new one.")
FULL = Phrase("The table is full. Close the game on another screen, then try again.")
LOST = Phrase("No connection to the host. Trying again…")

_WATCHDOG = Path(__file__).with_name("watchdog.js")
# The URL holds the key, so the page is kept in no cache.
_HEADERS = {"cache-control": "no-store"}


def app_page(request: Request, key: str, base: str) -> HTMLResponse:
    t = _translator(request)
    texts = shell.script_json({"revoked": t.say(OLD_KEY), "lost": t.say(LOST)})
    watchdog = _WATCHDOG.read_text(encoding="utf-8")
    html = shell.index_html(
        base=base,
        language=t.language,
        flet={"webSocketEndpoint": f"ws?key={key}" if key else "ws"},
        # Before version 15.4, Safari does not count a websocket as 'self'.
        connect=f"ws://{request.headers['host']}",
        body=f"<script>\n{watchdog}watchConnection({texts});\n</script>",
    )
    return HTMLResponse(html, headers=_HEADERS)


def notice_page(request: Request, notice: Phrase, status: int, base: str) -> HTMLResponse:
    t = _translator(request)
    html = shell.notice_html(t.say(notice), base=base, language=t.language)
    return HTMLResponse(html, status, headers=_HEADERS)


def accepted_languages(connection: HTTPConnection) -> list[str]:
    accepted = connection.headers.get("accept-language", "").split(",")
    return [tag.partition(";")[0].strip() for tag in accepted if tag]


def _translator(request: Request) -> Translator:
    return translator(best_language(accepted_languages(request)))
