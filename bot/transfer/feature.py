"""What export and import add to the bot."""

from bot.chat.client import LongRoute
from bot.engine import EventText, Feature, Mode, Route
from bot.engine.runner import Job
from bot.transfer import commands, importing
from bot.transfer.places import Places

FEATURE = Feature(
    Places(),
    LongRoute("import", commands.confirm),
    LongRoute("import-home", commands.choose_home),
    LongRoute("import-more", commands.ask_again),
    Route("import-cancel", lambda ctx, press: importing.cancel(ctx, press.id), Mode.REPLACE),
    Job("import", commands.finish_import),
    EventText("imported", "Imported"),
    EventText("import done", "Imported a server's file."),
    EventText(
        "import abandoned", "An import was cut short, and couldn't be finished. Import it again."
    ),
)
