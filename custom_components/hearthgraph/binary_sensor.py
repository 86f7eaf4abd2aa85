"""A binary sensor for each watch."""

from typing import override

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import HearthgraphEntry
from .entity import HearthgraphEntity

# Any other status is unknown: a watch that is not judged must not pass for off.
IS_ON = {"FIRING": True, "HOLDING": False, "CLEAR": False}


async def async_setup_entry(
    hass: HomeAssistant, entry: HearthgraphEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    registry = er.async_get(hass)
    added: set[str] = set()

    @callback
    def match_watches() -> None:
        watches = entry.runtime_data.data
        for sensor in er.async_entries_for_config_entry(registry, entry.entry_id):
            if sensor.domain == Platform.BINARY_SENSOR and sensor.unique_id not in watches:
                registry.async_remove(sensor.entity_id)
                added.discard(sensor.unique_id)
        if new := [key for key in watches if key not in added]:
            added.update(new)
            async_add_entities([WatchSensor(entry, key) for key in new])

    match_watches()
    entry.async_on_unload(entry.runtime_data.async_add_listener(match_watches))


class WatchSensor(HearthgraphEntity, BinarySensorEntity):
    _unrecorded_attributes = frozenset({"reason"})

    def __init__(self, entry: HearthgraphEntry, key: str) -> None:
        super().__init__(entry, key)
        self._key = key
        self._read()

    @override
    async def async_added_to_hass(self) -> None:
        self._read()
        self.async_on_remove(self.coordinator.async_add_listener(self._update))

    @callback
    def _update(self) -> None:
        self._read()
        self.async_write_ha_state()

    def _read(self) -> None:
        watch = self.coordinator.data.get(self._key)
        self._attr_available = watch is not None and self.coordinator.last_update_success
        if watch:
            self._attr_name = watch["name"]
            self._attr_is_on = IS_ON.get(watch["status"])
            self._attr_extra_state_attributes = {
                "watch": watch["id"],
                "status": watch["status"].lower(),
                "reason": watch["reason"],
            }
