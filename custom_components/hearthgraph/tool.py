"""A tool for LLM agents. It is apart from Assist's, since Hearthgraph also knows what is not exposed to Assist."""

from typing import override

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.helpers import llm

from .client import Client
from .const import DOMAIN
from .coordinator import HearthgraphEntry
from .rooms import room_of

PROMPT = "Report Hearthgraph's answers faithfully. When it cannot tell, say so, and do not guess."


class SearchTool(llm.Tool):
    name = f"{DOMAIN}__search"
    title = "Ask Hearthgraph"
    description = (
        "Answers a question from what the homelab knows: the house and its past, services and machines, "
        "weather, news, media, the library and the household's notes. It only reads."
    )
    parameters = probatio.Schema({probatio.Required("query", description="A whole question, in plain English."): str})
    annotations = llm.ToolAnnotations(read_only=True, destructive=False, idempotent=True)
    integration = DOMAIN

    def __init__(self, client: Client) -> None:
        self._client = client

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: llm.ToolInput, llm_context: llm.LLMContext
    ) -> llm.ToolResult:
        query = self.parameters(tool_input.tool_args)["query"]
        answer = await self._client.search(query, room=room_of(hass, llm_context.device_id))
        return llm.ToolResult({"answer": answer["text"]}, error=not answer["success"])


class SearchAPI(llm.API):
    def __init__(self, hass: HomeAssistant, entry: HearthgraphEntry) -> None:
        super().__init__(hass=hass, id=f"{DOMAIN}-{entry.entry_id}", name=entry.title)
        self._tool = SearchTool(entry.runtime_data.client)

    @override
    async def async_get_api_instance(self, llm_context: llm.LLMContext) -> llm.APIInstance:
        return llm.APIInstance(self, PROMPT, llm_context, [self._tool])
