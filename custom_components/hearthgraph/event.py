"""An event for each alert."""

from typing import override

from homeassistant.components.event import EventEntity
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .client import Alert
from .coordinator import HearthgraphEntry
from .entity import HearthgraphEntity

KINDS = ["fired", "spread", "cleared", "unjudgeable", "judgeable", "answered"]


async def async_setup_entry(
    hass: HomeAssistant, entry: HearthgraphEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_entities([AlertEvent(entry, f"{entry.entry_id}-alert")])


class AlertEvent(HearthgraphEntity, EventEntity):
    """It stays available through an outage, since automations ignore the first event after one."""

    _attr_event_types = KINDS
    _attr_translation_key = "alert"

    @override
    async def async_added_to_hass(self) -> None:
        self.async_on_remove(async_dispatcher_connect(self.hass, self.coordinator.alerted, self._announce))

    @callback
    def _announce(self, alert: Alert) -> None:
        kind, watch = alert["kind"].lower(), alert["watch"]
        # A newer server may have more kinds.
        if kind not in self.event_types:
            self._attr_event_types = [*self.event_types, kind]
        details = {"title": alert["title"], "message": alert["message"], "at": alert["at"]}
        self._trigger_event(kind, {**details, "watch": watch["id"] if watch else None})
        self.async_write_ha_state()
