"""The life cycle of a challenge, written once for every game: open, edit, roll, revise, void."""

from bot.engine.entry_kinds import EntryKind
from bot.engine.messages import ViewKind
from bot.engine.parts import Feature
from bot.engine.redraws import Watcher
from bot.engine.routes import Mode, Route
from bot.features.challenges import (
    after_roll,
    call_cards,
    calls,
    cards,
    editing,
    gm_panel,
    joining,
    log_text,
    opening,
    overview,
    planning,
    privacy,
    redraws,
    revising,
    rolling,
    views,
)
from bot.features.clocks.announcements import SecretlyFilled
from bot.features.scenes.overview import WaitingCards
from bot.storage.records import Challenge

FEATURE = Feature(
    planning.GM_TERMS,
    Route("again", opening.again, Mode.POST),
    Route("retry", opening.retry, Mode.POST),
    Route("answer", opening.answer, Mode.POST),
    Route("pick", editing.pick, menu_of="challenge", private_menu_of="private"),
    Route("step", editing.step),
    Route("edit", editing.edit),
    Route("remedy", editing.remedy),
    Route("cancel", editing.cancel),
    Route("join", joining.join),
    Route("leave", joining.leave),
    Route("lead", joining.lead),
    Route("defend", joining.defend),
    Route("roll", rolling.roll),
    Route("move", revising.move),
    Route("move-pick", revising.move, menu_of="challenge", private_menu_of="private"),
    Route("narrate", after_roll.narrate),
    Route("carry", after_roll.carry),
    Route("reveal", after_roll.reveal),
    Route("peek", lambda turn, press: views.peek(turn, press.id), Mode.POST, writes=False),
    Route("terms", lambda turn, press: gm_panel.panel(turn, press.id), Mode.POST, writes=False),
    Route("terms-pick", gm_panel.pick, menu_of="terms"),
    Route("terms-edit", gm_panel.edit),
    Route("terms-stand", gm_panel.let_stand),
    Route("attempt", calls.attempt, Mode.POST),
    Route("keep-open", calls.keep_open),
    Route("close", calls.close),
    Route("close-asked", calls.close_as_asked, Mode.REPLACE),
    Route("reopen", calls.reopen),
    ViewKind("challenge", calls.load, Challenge, compared=True),
    ViewKind("private", views.peek),
    ViewKind("terms", gm_panel.panel),
    Watcher(redraws.outdate),
    EntryKind("roll", log_text.text, log_text.outcome, revising.void, is_roll=True),
    SecretlyFilled(overview.closing_buttons),
    WaitingCards(overview.waiting),
    privacy.ChallengeData(),
)
