"""What all of the integration's entities share."""

from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import Entity

from .const import DOMAIN, NAME
from .coordinator import HearthgraphEntry


class HearthgraphEntity(Entity):
    # By this the server knows its own entities from their first state on, and leaves them out of its answers.
    _attr_attribution = "Reported by Hearthgraph"
    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: HearthgraphEntry, unique_id: str) -> None:
        self.coordinator = entry.runtime_data
        self._attr_unique_id = unique_id
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)}, name=NAME, entry_type=DeviceEntryType.SERVICE
        )
