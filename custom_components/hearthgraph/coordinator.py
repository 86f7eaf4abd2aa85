"""Keeps the watches current, and passes alerts on."""

import asyncio
from typing import override

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryAuthFailed
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator, UpdateFailed
from homeassistant.util.signal_type import SignalType

from .client import Alert, BadInputError, Client, HearthgraphError, KeyRefusedError, Watch
from .const import LOGGER, NAME

RETRY_SECONDS = 5

type HearthgraphEntry = ConfigEntry[Coordinator]


class Coordinator(DataUpdateCoordinator[dict[str, Watch]]):
    """The watches, by the unique id of their sensors. A scheduled question is never on or off, and has none."""

    config_entry: HearthgraphEntry

    def __init__(self, hass: HomeAssistant, entry: HearthgraphEntry) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=NAME, always_update=False)
        self.client = Client(hass, entry.data)
        self.alerted = SignalType[Alert](f"hearthgraph_alerted_{entry.entry_id}")

    async def follow(self) -> None:
        """Runs until the entry is unloaded. Reading the watches here too keeps an old list from undoing an alert."""
        cursor = None
        while True:
            try:
                cursor = cursor or await self.client.alert_cursor()
                async for alert in self.client.alerts(cursor):
                    if alert is None:
                        await self.async_refresh()
                    else:
                        cursor = alert["cursor"]
                        self._take(alert)
            # Whatever went wrong, the sensors must not stand still at off.
            except Exception as error:
                self.async_set_update_error(error)
                if isinstance(error, KeyRefusedError):
                    self.config_entry.async_start_reauth(self.hass)
                    return
                # The cursor has expired, or the server has other data now.
                if isinstance(error, BadInputError):
                    cursor = None
            await asyncio.sleep(RETRY_SECONDS)

    @override
    async def _async_update_data(self) -> dict[str, Watch]:
        try:
            return {self._key_of(watch): watch for watch in await self.client.watches() if not watch["scheduled"]}
        except KeyRefusedError as error:
            raise ConfigEntryAuthFailed(str(error)) from error
        except HearthgraphError as error:
            raise UpdateFailed(str(error)) from error

    def _take(self, alert: Alert) -> None:
        if (watch := alert["watch"]) and not watch["scheduled"]:
            # What was over in an instant, such as a ring of the doorbell, still turns its sensor on.
            if alert["kind"] == "FIRED" and watch["status"] != "FIRING":
                self._show({**watch, "status": "FIRING", "reason": alert["message"]})
            self._show(watch)
        async_dispatcher_send(self.hass, self.alerted, alert)

    def _show(self, watch: Watch) -> None:
        self.async_set_updated_data({**self.data, self._key_of(watch): watch})

    def _key_of(self, watch: Watch) -> str:
        # Ids start again with new data, and another watch must not inherit this one's automations.
        return f"{self.config_entry.entry_id}-{watch['id']}-{watch['createdAt']}"
