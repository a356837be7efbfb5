"""Firefox's PDF viewer, with its own script sandbox, run in Chromium. It comes from npm."""

import base64
import subprocess

VERSION = "6.5.438"
_SITE = "http://127.0.0.1/"  # answered from the folder: nothing listens there
_PAGE = """<!doctype html><link rel="stylesheet" href="legacy/web/pdf_viewer.css">
<div id="box" style="position: absolute; inset: 0; overflow: auto"><div class="pdfViewer">"""
_OPEN = """async pdf => {
  const lib = globalThis.pdfjsLib = await import("/legacy/build/pdf.mjs");
  const web = await import("/legacy/web/pdf_viewer.mjs");
  lib.GlobalWorkerOptions.workerSrc = "/legacy/build/pdf.worker.mjs";
  const eventBus = new web.EventBus(), linkService = new web.PDFLinkService({eventBus});
  window.scripts = new web.PDFScriptingManager({
    eventBus, sandboxBundleSrc: "/legacy/build/pdf.sandbox.mjs", wasmUrl: "/wasm/",
  });
  const viewer = new web.PDFViewer({
    container: box, eventBus, linkService, scriptingManager: scripts,
  });
  scripts.setViewer(viewer);
  eventBus.on("pagesinit", () => { viewer.currentScale = 0.6; });
  const data = Uint8Array.from(atob(pdf), letter => letter.charCodeAt(0));
  window.form = await lib.getDocument({data}).promise;
  viewer.setDocument(form);
  linkService.setDocument(form);
}"""
_SAVE = """async () => {
  return btoa(Array.from(await form.saveDocument(), byte => String.fromCharCode(byte)).join(""));
}"""


def install(folder):
    command = ["npm", "install", "--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run([*command, "--prefix", folder, f"pdfjs-dist@{VERSION}"], check=True)
    return folder / "node_modules" / "pdfjs-dist"


class Viewer:
    """A form, open on a page tall enough for all its fields."""

    def __init__(self, page, library, pdf):
        self.page = page
        self.alerts = []
        page.on("dialog", lambda alert: (self.alerts.append(alert.message), alert.dismiss()))
        page.route(f"{_SITE}**", lambda route: self._serve(route, library))
        page.set_viewport_size({"width": 600, "height": 3000})
        page.goto(_SITE)
        page.evaluate(_OPEN, base64.b64encode(pdf).decode())
        page.wait_for_function("scripts.ready")

    @staticmethod
    def _serve(route, library):
        name = route.request.url.removeprefix(_SITE)
        if not name:
            route.fulfill(body=_PAGE, content_type="text/html")
        elif name.endswith((".mjs", ".js")):
            route.fulfill(path=library / name, content_type="text/javascript")
        else:
            route.fulfill(path=library / name)

    def type(self, **entries):
        """Replaces each field's text, key by key, and leaves the field."""
        for name, text in entries.items():
            field = self.page.locator(f"input[name={name}]")
            field.click()
            field.press("Control+a")
            field.press("Backspace")
            self._settle()
            for key in text:
                field.press_sequentially(key)
                self._settle()
            field.press("Tab")
            self._settle()
        return self

    def _settle(self):
        """Lets the sandbox answer: it takes each event in a task of its own."""
        self.page.evaluate("new Promise(resolve => setTimeout(resolve))")

    def saved(self):
        return base64.b64decode(self.page.evaluate(_SAVE))
