"""What every feature is built on.

An action is a plain function of a `Context`, and one transaction. It returns a view: state for a
card to draw. Every string in a view is plain text.
"""

from bot.engine.actor import Actor
from bot.engine.change_kinds import ChangeKind
from bot.engine.context import Context
from bot.engine.controls import Button, Press
from bot.engine.entry_kinds import EntryKind
from bot.engine.forms import Question
from bot.engine.menus import Item, Menu
from bot.engine.messages import ViewKind
from bot.engine.parts import Feature, Game, Guide
from bot.engine.redraws import Watcher
from bot.engine.reversal import Reversal
from bot.engine.routes import Mode, Route
from bot.engine.runner import Runner
from bot.engine.views import Later, Note, Ref, View
from bot.engine.wording import EventText
