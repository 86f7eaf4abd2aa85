"""Asks for the server's address and a key, and tries them."""

from collections.abc import Mapping
from typing import Any, override

import probatio
from homeassistant.config_entries import SOURCE_REAUTH, SOURCE_USER, ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_API_KEY, CONF_URL
from homeassistant.helpers.selector import TextSelector, TextSelectorConfig, TextSelectorType

from .client import Client, HearthgraphError, KeyRefusedError, UnreachableError
from .const import DOMAIN, NAME

FORM = probatio.Schema(
    {
        probatio.Required(CONF_URL): TextSelector(TextSelectorConfig(type=TextSelectorType.URL)),
        probatio.Optional(CONF_API_KEY): TextSelector(TextSelectorConfig(type=TextSelectorType.PASSWORD)),
    }
)


def _settings_of(form: Mapping[str, str]) -> dict[str, str]:
    url = form[CONF_URL].strip().rstrip("/").removesuffix("/graphql")
    return {CONF_URL: url if "://" in url else f"http://{url}", CONF_API_KEY: form.get(CONF_API_KEY, "").strip()}


class HearthgraphFlow(ConfigFlow, domain=DOMAIN):
    @override
    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        entry = self._entry()
        if user_input is None:
            return self._form({CONF_URL: entry.data[CONF_URL]} if entry else {})
        settings = _settings_of(user_input)
        self._async_abort_entries_match(settings)
        try:
            await Client(self.hass, settings).alert_cursor()
        except KeyRefusedError:
            return self._form(user_input, "invalid_auth")
        except UnreachableError:
            return self._form(user_input, "cannot_connect")
        except HearthgraphError as error:
            return self._form(user_input, "unusable", str(error))
        if entry:
            return self.async_update_reload_and_abort(entry, data=settings)
        return self.async_create_entry(title=NAME, data=settings)

    async def async_step_reauth(self, entry_data: Mapping[str, Any]) -> ConfigFlowResult:
        return await self.async_step_user()

    async def async_step_reconfigure(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        return await self.async_step_user()

    def _entry(self) -> ConfigEntry | None:
        if self.source == SOURCE_USER:
            return None
        return self._get_reauth_entry() if self.source == SOURCE_REAUTH else self._get_reconfigure_entry()

    def _form(self, values: Mapping[str, str], error: str | None = None, reason: str = "") -> ConfigFlowResult:
        return self.async_show_form(
            step_id="user",
            data_schema=self.add_suggested_values_to_schema(FORM, values),
            errors={"base": error} if error else None,
            description_placeholders={"reason": reason, "example": "http://nas:8888"},
        )
