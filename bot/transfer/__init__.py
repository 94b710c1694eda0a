"""A server's export and import, from the commands to the file's format."""

from bot.transfer.format import Id, Name, Part
from bot.transfer.merge import Merge
from bot.transfer.section import Checked, Export, Homes, Json, Known, Section
from bot.transfer.visibility import Channels
