"""What a native window lacks and a browser has: our font, and a Back that goes back."""

from pathlib import Path

from scorekeeper.bundled import roboto
from scorekeeper.ui.navigation import HOME
from scorekeeper.ui.state import App


def adapt_to_window(app: App) -> None:
    """To be called once, before the first screen."""
    # Flet takes one file for each name. Flutter ignores case, so these two make one family.
    files = {"Roboto": roboto(bold=False), "roboto": roboto(bold=True)}
    # They are in a zip only on Android, which has Roboto.
    app.page.fonts = {name: str(file) for name, file in files.items() if isinstance(file, Path)}
    view = app.page.views[0]

    async def back_pressed() -> None:
        """Android's Back leaves the app only from its first screen."""
        leaving = app.navigation.route == HOME
        if not leaving:
            await app.run(app.back)
        await view.confirm_pop(leaving)

    view.can_pop, view.on_confirm_pop = False, back_pressed
