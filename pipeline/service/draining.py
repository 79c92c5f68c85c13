"""Lets an early refusal reach a client that is still sending."""

import asyncio
import contextlib

from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Time to send several times the size limit on an office network. Nothing that is read is kept.
_DRAIN_SECONDS = 5


class DrainBody:
    """Sends a refusal at once, but ends it only when the rest of the body has been thrown away.

    Closing a socket with unread data resets it, and many clients, Python's urllib among them,
    then report a broken connection in place of the 401 or 413.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread, refused = True, False

        async def watched_receive() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def lingering_send(message: Message) -> None:
            nonlocal refused
            refused = refused or message.get("status", 0) >= 400
            is_last = message["type"] == "http.response.body" and not message.get("more_body")
            if refused and unread and is_last:
                await send({**message, "more_body": True})
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_DRAIN_SECONDS):
                        while unread:
                            await watched_receive()
                message = {"type": "http.response.body"}
            await send(message)

        await self._app(scope, watched_receive, lingering_send)
