"""/fight: an order of turns, foes and effects, in any game."""

from bot.engine import ChangeKind, EntryKind, EventText, Feature, Mode, Route, ViewKind, Watcher
from bot.features.fights import (
    acting,
    cards,
    effects,
    harming,
    joining,
    log_text,
    peeking,
    privacy,
    redraws,
    roster,
    transfer,
    turns,
    undo,
    views,
)
from bot.features.fights.records import Fight, OnFight
from bot.features.scenes.actions import SceneEnding

FEATURE = Feature(
    Route("fight-join", joining.join),
    Route("fight-next", turns.advance, Mode.POST),
    Route("fight-act", acting.act, Mode.POST),
    Route("fight-aim", acting.aim, Mode.REPLACE),
    Route("fight-apply", harming.apply, Mode.POST),
    Route("fight-pick", peeking.pick, writes=False, menu_of="fight-peek"),
    Route("fight-control", peeking.control),
    ViewKind("fight", views.load, Fight, compared=True),
    ViewKind("fight-peek", views.peek),
    Watcher(redraws.mark_stale, turns.announce, turns.has_news),
    ChangeKind(OnFight, log_text.describe, undo.FightReversal, recap=log_text.for_recap),
    EntryKind("turn", refusal=turns.refusal),
    EventText("damage", "Damage {amount}"),
    EventText("healing", "Healing {amount}"),
    SceneEnding(effects.end_with_scene),
    roster.Fights(),
    transfer.Fights(),
    privacy.FightData(),
)
