"""The least that a Flet page can be, served with Flet's defaults: the yardstick of `app.py`."""

import socket

import flet as ft
import uvicorn


def main(page):
    count = ft.Text("0")

    def tapped():
        count.value = str(int(count.value) + 1)

    page.add(ft.Button("Bare page", on_click=tapped), count)


if __name__ == "__main__":
    listening = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listening.getsockname()[1]}/", flush=True)
    app = ft.run(main, export_asgi_app=True, no_cdn=True, assets_dir=None)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listening])
