"""Where the speaker is."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er


def room_of(hass: HomeAssistant, device_id: str | None, satellite_id: str | None = None) -> str | None:
    """The name of the satellite's area, else of the device's."""
    area_id = None
    if satellite_id and (satellite := er.async_get(hass).async_get(satellite_id)):
        area_id = er.async_get_effective_area_id(hass, satellite)
    if not area_id and device_id and (device := dr.async_get(hass).async_get(device_id)):
        area_id = dr.async_get_effective_area_id(hass, device)
    area = ar.async_get(hass).async_get_area(area_id) if area_id else None
    return area.name if area else None
