"""A long wait shows how far the work has come, and leaves nothing behind."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.chat import reply
from bot.chat.links import Clickable


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    for name, seconds in (("DEFER_AFTER", 0), ("_PROGRESS_AFTER", 0), ("_PROGRESS_EVERY", 0.001)):
        monkeypatch.setattr(reply, name, seconds)


async def shown_during(interaction, call):
    answer, shown = reply.Reply(interaction, Clickable()), asyncio.Event()
    call.side_effect = lambda **_: shown.set() or call.return_value
    answer.progress.records = 12_345
    await asyncio.wait_for(shown.wait(), 30)
    await answer.settle()
    return str(call.call_args.kwargs["view"].to_components())


async def test_after_a_command_it_takes_the_place_of_thinking():
    interaction = AsyncMock(message=None)
    assert "12,345 records" in await shown_during(interaction, interaction.edit_original_response)


async def test_after_a_press_it_is_a_private_message_that_then_goes():
    interaction = AsyncMock()
    send = interaction.followup.send
    assert "12,345 records" in await shown_during(interaction, send)
    assert send.call_args.kwargs["ephemeral"]
    send.return_value.delete.assert_awaited_once()
    interaction.edit_original_response.assert_not_awaited()
