"""Hearthgraph's GraphQL API, as far as the integration uses it."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any, TypedDict, cast

from aiohttp import ClientError, ClientResponse, ClientTimeout
from homeassistant.const import CONF_API_KEY, CONF_URL
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.aiohttp_client import async_get_clientsession

SEARCH = """query ($query: String!, $conversation: String, $room: String) {
  search(query: $query, conversation: $conversation, room: $room) { text speech success }
}"""
WATCHES = """{ watches { id createdAt name scheduled status reason } }"""
ALERT_CURSOR = """{ alertCursor }"""
ALERTED = """subscription ($after: String) {
  alerted(after: $after) { cursor kind at title message watch { id createdAt name scheduled status reason } }
}"""

# A quiet stream has a heartbeat every 15 seconds, so this much silence is a lost connection.
TIMEOUT = ClientTimeout(connect=10, sock_read=45)
LONGEST_LINE = 2**20


class Answer(TypedDict):
    text: str
    speech: str
    success: bool


class Watch(TypedDict):
    id: str
    createdAt: str
    name: str
    scheduled: bool
    status: str
    reason: str


class Alert(TypedDict):
    cursor: str
    kind: str
    at: str
    title: str
    message: str
    watch: Watch | None


class HearthgraphError(HomeAssistantError):
    """A request failed. The message is fit to be spoken, and leaves out the address, which may hold a key."""


class UnreachableError(HearthgraphError):
    """No reply came."""


class KeyRefusedError(HearthgraphError):
    """The key is wrong, or one is needed."""


class BadInputError(HearthgraphError):
    """The same request would be refused again."""


def _data_of(reply: str | bytes) -> dict[str, Any]:
    match json.loads(reply):
        case {"data": dict(data)}:
            return data
        case {"errors": [{"message": str(message), "extensions": {"code": "BAD_INPUT"}}, *_]}:
            raise BadInputError(message)
        case {"errors": [{"message": str(message)}, *_]}:
            raise HearthgraphError(message)
    raise ValueError("Not a GraphQL result")


class Client:
    def __init__(self, hass: HomeAssistant, settings: Mapping[str, str]) -> None:
        self._session = async_get_clientsession(hass)
        self._url = f"{settings[CONF_URL]}/graphql"
        self._headers = {"x-api-key": key} if (key := settings.get(CONF_API_KEY)) else {}

    async def search(self, query: str, *, room: str | None, conversation: str | None = None) -> Answer:
        return cast(Answer, (await self._query(SEARCH, query=query, conversation=conversation, room=room))["search"])

    async def watches(self) -> list[Watch]:
        return cast(list[Watch], (await self._query(WATCHES))["watches"])

    async def alert_cursor(self) -> str:
        return cast(str, (await self._query(ALERT_CURSOR))["alertCursor"])

    async def alerts(self, after: str) -> AsyncIterator[Alert | None]:
        """Yields each alert after the cursor, and None for each heartbeat, of which the first comes at once."""
        async with self._post("text/event-stream", ALERTED, {"after": after}) as response:
            if response.content_type != "text/event-stream":
                _data_of(await response.read())
            async for line in response.content:
                if line.startswith(b":"):
                    yield None
                elif line.startswith(b"data: "):
                    yield _data_of(line.removeprefix(b"data: "))["alerted"]
        raise UnreachableError("Hearthgraph closed the connection.")

    async def _query(self, operation: str, **variables: str | None) -> dict[str, Any]:
        async with self._post("application/json", operation, variables) as response:
            return _data_of(await response.read())

    @asynccontextmanager
    async def _post(
        self, accept: str, operation: str, variables: Mapping[str, str | None]
    ) -> AsyncIterator[ClientResponse]:
        try:
            async with self._session.post(
                self._url,
                json={"query": operation, "variables": variables},
                headers={"accept": accept, **self._headers},
                timeout=TIMEOUT,
                read_bufsize=LONGEST_LINE,
                # A redirect would carry the key to another host.
                allow_redirects=False,
            ) as response:
                if response.status == HTTPStatus.UNAUTHORIZED:
                    raise KeyRefusedError("Hearthgraph refused the key.")
                try:
                    yield response
                except ValueError as error:
                    message = f"The reply (HTTP {response.status}) is not Hearthgraph's. Check the address."
                    raise HearthgraphError(message) from error
        except (ClientError, TimeoutError) as error:
            raise UnreachableError("Hearthgraph cannot be reached.") from error
