from flask import Flask


def add_pages(app: Flask) -> None: ...
