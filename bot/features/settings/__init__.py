"""/settings: who the GMs are, and which rules hold."""

from bot.engine import EntryKind, EventText, Feature, Mode, Route, ViewKind
from bot.engine.context import PICTURES
from bot.features.settings import actions, cards, house_rules, privacy, transfer

FEATURE = Feature(
    PICTURES,
    Route("alerts", lambda ctx, press: actions.set_alerts(ctx, wanted=True), Mode.POST),
    ViewKind("settings", actions.show),
    EntryKind("settings", actions.log_text, undo=None),
    EventText("rule set", actions.rule_text),
    EventText("house rule", house_rules.saved_text),
    EventText("house rule removed", "{name} was removed."),
    transfer.GmsAndRules(),
    privacy.PlaceData(),
)
