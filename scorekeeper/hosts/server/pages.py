"""The HTML that the server gives: the app, or a sentence that says why not."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from scorekeeper.bundled import package_folder
from scorekeeper.hosts import shell
from scorekeeper.hosts.server import limits
from scorekeeper.hosts.server.waiting_room import Visitor
from scorekeeper.locale import LANGUAGES, Phrase, Translator, best_language, translator

NO_KEY = Phrase("There is nothing to see without a link. Scan the host’s QR code to join.")
OLD_KEY = Phrase("This link does not work any more. Ask the host for a new one.")
FULL = Phrase("The table is full. Close the game on another screen, then try again.")
OLD_CODE = Phrase("This code does not work any more. Reload the page to get a new one.")
TOO_MANY_CODES = Phrase("Too many screens are asking to watch. Try again in five minutes.")
_SHOW_THE_CODE = Phrase(
    "There is nothing to see until the host types this code, under Menu › Share with the table. "
    "A phone can scan the QR code there instead."
)
TICKET = "scorekeeper-ticket"  # the name of a cookie
_SCRIPT_TEXTS = {
    "revoked": OLD_KEY,
    "lost": Phrase("No connection to the host. Check the Wi-Fi: the game comes back by itself."),
    "stopped": Phrase("Scorekeeper is not answering. If it was closed, start it again."),
    "tooLarge": Phrase("This file is over 64 MB, which is too large to import."),
}
# The URL holds the key, so the page is kept in no cache.
_HEADERS = {"cache-control": "no-store"}


def app_page(request: Request, key: str, base: str) -> Response:
    """The app, with the script that watches its connection."""
    t = _translator(request)
    texts = {
        language: {name: translator(language).say(text) for name, text in _SCRIPT_TEXTS.items()}
        for language in LANGUAGES
    }
    settings = {"texts": texts, "language": t.language, "largestMessage": limits.HOST_MESSAGE_BYTES}
    script = (package_folder("scorekeeper.hosts.server") / "page.js").read_text(encoding="utf-8")
    html = shell.index_html(
        base=base,
        language=t.language,
        flet={"webSocketEndpoint": f"ws?key={key}" if key else "ws"},
        # Before version 15.4, Safari does not count a websocket as 'self'.
        connect=f"ws://{request.headers['host']}",
        body=f"<script>\n{script}watchConnection({shell.script_json(settings)});\n</script>",
    )
    return HTMLResponse(html, headers=_HEADERS)


def notice_page(request: Request, notice: Phrase, status: int, base: str) -> Response:
    """A sentence, and no app."""
    t = _translator(request)
    html = shell.notice_html(t.say(notice), base=base, language=t.language)
    return HTMLResponse(html, status, headers=_HEADERS)


def code_page(request: Request, visitor: Visitor, base: str) -> Response:
    """The visitor's code. The page asks again every two seconds, with no script."""
    t = _translator(request)
    html = shell.notice_html(
        t.say(_SHOW_THE_CODE), code=visitor.code, base=base, language=t.language
    )
    response = HTMLResponse(html, 403, headers={**_HEADERS, "refresh": "2"})
    response.set_cookie(TICKET, visitor.ticket, limits.SECONDS_PER_CODE, httponly=True)
    return response


def redirect(link: str) -> Response:
    """Sends the browser to a link that holds a key."""
    return RedirectResponse(link, 303, headers=_HEADERS)


def accepted_languages(connection: HTTPConnection) -> list[str]:
    """The browser's languages, best first."""
    accepted = connection.headers.get("accept-language", "").split(",")
    return [tag.partition(";")[0].strip() for tag in accepted if tag]


def _translator(request: Request) -> Translator:
    return translator(best_language(accepted_languages(request)))
