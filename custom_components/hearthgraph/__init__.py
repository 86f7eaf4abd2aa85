"""Hearthgraph in Home Assistant: a conversation agent, a tool for LLMs, and its watches and alerts."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from .coordinator import Coordinator, HearthgraphEntry
from .tool import SearchAPI

PLATFORMS = [Platform.BINARY_SENSOR, Platform.CONVERSATION, Platform.EVENT]


async def async_setup_entry(hass: HomeAssistant, entry: HearthgraphEntry) -> None:
    coordinator = entry.runtime_data = Coordinator(hass, entry)
    await coordinator.async_config_entry_first_refresh()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    entry.async_on_unload(llm.async_register_api(hass, SearchAPI(hass, entry)))
    entry.async_create_background_task(hass, coordinator.follow(), "Hearthgraph alerts")


async def async_unload_entry(hass: HomeAssistant, entry: HearthgraphEntry) -> None:
    await hass.config_entries.async_unload_platforms_or_raise(entry, PLATFORMS)
