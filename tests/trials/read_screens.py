"""Prints, as JSON, the texts of every screen in one language.

python -m tests.trials.read_screens LANGUAGE
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from scorekeeper.hosts.server.server import Server
from scorekeeper.live.table import Table
from scorekeeper.locale import translator
from scorekeeper.store import Store
from scorekeeper.ui import preferences
from scorekeeper.ui.app import open_app
from tests.browser.scenes import fill, scenes
from tests.hosts.server.client import controls
from tests.ui.user import User

TEXTS = ("value", "label", "helper", "error")


async def read_screens(folder, language):
    fill(folder)
    with Store(folder) as store:
        store.put_setting(preferences.KEY, json.dumps({"language": language}))
        server = Server(Table(store), open_app, port=0, find_address=lambda: "127.0.0.2")
        user = await User.arrive(server)
        screens = {}
        for name, (route, _) in scenes(translator(language)).items():
            await user.go(route)
            texts = (part.get(field) for part in controls(user.client.page) for field in TEXTS)
            screens[name] = "\n".join(text for text in texts if isinstance(text, str))
        await server.close()
    return screens


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        print(json.dumps(asyncio.run(read_screens(Path(data), sys.argv[1]))))
