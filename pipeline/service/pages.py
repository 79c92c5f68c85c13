"""The page at ``/`` and Swagger UI, both from local files."""

from importlib.resources import files
from pathlib import Path

from fastapi import FastAPI
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from pipeline.output.look import stylesheet

_FOLDER = Path(__file__).parent / "data"
# An article is hostile input. Its markup cannot run, and not even its images are fetched, since
# that would tell the site who is checking it.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_NO_MARKUP_FROM_TEXT = "require-trusted-types-for 'script'"
_POLICY_OF = {
    "index.html": f"{_POLICY}; style-src 'self'; img-src 'self'; {_NO_MARKUP_FROM_TEXT}",
    "docs.html": f"{_POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
}


def add_pages(app: FastAPI) -> None:
    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def try_page() -> FileResponse:
        return _page("index.html")

    @app.get("/docs", include_in_schema=False)
    @app.get("/docs/", include_in_schema=False)
    async def swagger_ui() -> FileResponse:
        return _page("docs.html")

    look = stylesheet()

    @app.get("/static/look.css", include_in_schema=False)
    async def shared_look() -> Response:
        return Response(look, media_type="text/css")

    app.mount("/static/swagger", StaticFiles(directory=str(files("fastapi_offline") / "static")))
    app.mount("/static", StaticFiles(directory=_FOLDER / "static"))


def _page(name: str) -> FileResponse:
    headers = {
        "Content-Security-Policy": _POLICY_OF[name],
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }
    return FileResponse(_FOLDER / name, headers=headers)
