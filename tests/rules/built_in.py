"""The sheet functions, as they are for a server that has only the built-in games."""

from functools import partial

from rules.games import dad6, facets, gnosis, mythmaster
from rules.sheets import diff, reader, writer
from rules.sheets import edit as editing

SCHEMAS = {game.SCHEMA.game: game.SCHEMA for game in (mythmaster, gnosis, facets, dad6)}

edit = partial(editing.edit, schemas=SCHEMAS)
read_export = partial(reader.read_export, schemas=SCHEMAS)
template = partial(writer.template, schemas=SCHEMAS)
write = partial(writer.write, schemas=SCHEMAS)


def read(text, game=None, *, keeping=False, played=()):
    return reader.read(text, SCHEMAS, game, played=played, answers=["keep"] * keeping)


def differences(old, new):
    return diff.differences(old, new, SCHEMAS[new.game])


def move_pool(sheet, name, by):
    return editing.move_pool(sheet, name, by, SCHEMAS[sheet.game])
