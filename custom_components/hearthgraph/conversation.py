"""A conversation agent: Home Assistant carries out commands, and Hearthgraph answers the rest."""

import re
from typing import override

from homeassistant.components import conversation
from homeassistant.core import HomeAssistant
from homeassistant.helpers import intent
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .client import HearthgraphError
from .coordinator import HearthgraphEntry
from .entity import HearthgraphEntity
from .rooms import room_of

# Home Assistant could answer these too, but a follow-up needs Hearthgraph to have heard the question.
QUESTIONS = {intent.INTENT_GET_STATE, intent.INTENT_GET_TEMPERATURE, "HassGetWeather"}
# It would take "kitchen lights on?" for one of these.
SWITCHING = {intent.INTENT_TURN_ON, intent.INTENT_TURN_OFF}
ASKING = re.compile(r"(?!(can|could|would|will|please)\b).*\?", re.IGNORECASE)


async def async_setup_entry(
    hass: HomeAssistant, entry: HearthgraphEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_entities([Agent(entry, entry.entry_id)])


class Agent(HearthgraphEntity, conversation.ConversationEntity):
    _attr_name = None
    _attr_supported_features = conversation.ConversationEntityFeature.CONTROL

    @property
    @override
    def supported_languages(self) -> list[str]:
        return ["en"]

    @override
    async def _async_handle_message(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> conversation.ConversationResult:
        response = await self._command(user_input, chat_log) or await self._ask(user_input, chat_log.conversation_id)
        speech = response.speech.get("plain", {}).get("speech", "")
        chat_log.async_add_assistant_content_without_tools(conversation.AssistantContent(self.entity_id, speech))
        return conversation.ConversationResult(response, chat_log.conversation_id, chat_log.continue_conversation)

    async def _command(
        self, user_input: conversation.ConversationInput, chat_log: conversation.ChatLog
    ) -> intent.IntentResponse | None:
        # A name alone switches that thing on, which the reply to "which one?" must not do.
        match chat_log.content:
            case [*_, conversation.AssistantContent(content=str(said)), _] if said.endswith("?"):
                return None
        ours = QUESTIONS | SWITCHING if ASKING.fullmatch(user_input.text.strip()) else QUESTIONS
        return await conversation.async_handle_intents(
            self.hass, user_input, chat_log, intent_filter=lambda result: result.intent.name in ours
        )

    async def _ask(self, user_input: conversation.ConversationInput, conversation_id: str) -> intent.IntentResponse:
        response = intent.IntentResponse(user_input.language)
        try:
            answer = await self.coordinator.client.search(
                user_input.text,
                # All users share our key, and each may pick any id.
                conversation=f"{user_input.context.user_id}/{conversation_id}",
                room=room_of(self.hass, user_input.device_id, user_input.satellite_id),
            )
        except HearthgraphError as error:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, str(error))
        else:
            response.response_type = intent.IntentResponseType.QUERY_ANSWER
            response.async_set_speech(answer["speech"])
        return response
