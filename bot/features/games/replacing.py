"""Putting a game into a server or taking it out, with its sheets fitted to what it then is."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, Field

from bot.engine import redraws
from bot.engine.actor import Actor
from bot.engine.context import Context
from bot.engine.game import Game
from bot.engine.reversal import Returned
from bot.engine.runner import Runner
from bot.features.sheets import effects as sheet_effects
from bot.storage import bulk, jobs, queries, slices
from bot.storage.records import Change, Character, Entry, GameText, OwnGame, Place
from bot.storage.records.changes import GameChange, PoolChange, SheetChange
from bot.storage.records.entry import Event
from rules import Refusal, words
from rules.sheets.edit import check_readable
from rules.sheets.model import Schema, Sheet
from rules.sheets.refitting import refitted

_FITTED_AT_ONCE = 5
_FITTINGS = "fit "
"""Starts the group of the entries for a game's sheets, which are far more than its channels."""


class _Refit(BaseModel):
    """How far a game's sheets are fitted. The game itself changes only when they all are."""

    actor: Actor
    title: str
    version: str
    """Empty if the game is going."""
    last_id: int = 0
    group: str = Field(default_factory=partial(secrets.token_hex, 8))
    undoes: str = ""
    """The group of the change that this takes back, if it does."""
    logged: bool = True


def check_room(turn: Context, new: Game) -> None:
    schema, games = new.schema, turn.games
    for each in games.built_in:
        if words.find(schema.title, (each.schema.game, each.schema.title, *each.schema.aliases)):
            raise Refusal(f"{each.schema.title} is built in. Give your game another name.")
    held = {key for key in games.file_titles if not games.is_bundled(key)}
    if new.text and len(held | {schema.game}) > (most := games.library.most):
        raise Refusal(f"A server may have {most} games at most. /game remove makes room.")


def require_right(turn: Context, schema: Schema) -> None:
    """Refuse a change to a game by someone who isn't a GM of every channel that plays it."""
    if not (turn.actor.manages_server or all(map(turn.is_gm_of, _playing(turn, schema.game)))):
        raise Refusal(
            f"{schema.title} is played in a channel where you aren't a GM. Changing it takes a GM "
            "of every channel that plays it, or Manage Server. You can add your own version under "
            "another name."
        )


def _playing(turn: Context, key: str) -> list[Place]:
    """Return the channels that use a game, or where one of its characters was made or played."""
    ids = queries.homes_of(turn.store, key)
    for place in bulk.every(turn.store, Place):
        chosen = place.names_gms and any(each.endswith(f":{key}") for each in place.active)
        ids |= {place.id} if chosen or key in (place.game, *place.played) else set()
    return turn.fresh().store.places(*sorted(ids))


def _bundled(turn: Context, key: str) -> Game | None:
    return turn.games.common.get(key)


def put(turn: Context, new: Game, *, imported: bool = False) -> None:
    """Add a game, or replace the one of its name."""
    check_room(turn, new)
    if not imported:
        require_right(turn, new.schema)
    _change_to(turn, new, logged=not imported)


def remove(turn: Context, old: Game) -> None:
    require_right(turn, old.schema)
    _change_to(turn, _version(turn, old.schema.title, ""))


def undo(turn: Context, entries: Sequence[Entry]) -> Returned:
    """Take back a change to a game, with what it did to sheets."""
    [change] = (each for each in entries[0].changes if isinstance(each, GameChange))
    if turn.server.games.get(change.game) != change.after:
        raise Refusal(f"{change.name} has been changed since. Undo that first.")
    before = change.before or OwnGame(name=change.name)
    back = _version(turn, before.name, before.version)
    require_right(turn, back.schema)
    if before.version:
        check_room(turn, back)
    return Returned(_change_to(turn, back, undoes=entries[0].group))


def describe(turn: Context, change: GameChange) -> str:
    """Put a change to one of the server's games into words."""
    had, has = (bool(each and each.version) for each in (change.before, change.after))
    verb = "Removed" if not has else "Replaced" if had or change.bundled else "Added"
    return f"{verb} {change.name}"


def _version(turn: Context, title: str, version: str) -> Game:
    """Return a version of a server's game or, given none, what stands in for a removed one."""
    if version:
        return turn.games.library.of_version(turn.store, version)
    removed = turn.games.library.removed(title)
    return _bundled(turn, removed.schema.game) or removed


def keep_version(turn: Context, game: Game) -> None:
    """A later release may change a bundled game, so its cards need a copy as a server's own do."""
    if game is _bundled(turn, game.schema.game) and game.version not in turn.server.bundled_kept:
        turn.server.bundled_kept.append(game.version)
        _store(turn, game)


def _store(turn: Context, game: Game) -> None:
    if queries.game_text(turn.store, game.version) is None:
        turn.store.add(GameText(text=game.text))


async def finish_refit(table: Runner, _server_id: int, details: str) -> None:
    await table.write(_Refit.model_validate_json(details).actor, _finish)


def _begun(turn: Context) -> _Refit | None:
    noted = jobs.unfinished(turn.store.connection, "refit").get(turn.actor.server_id)
    return _Refit.model_validate_json(noted) if noted else None


def _finish(turn: Context) -> None:
    if refit := _begun(turn):
        _change_to(turn, _version(turn, refit.title, refit.version))


def _change_to(turn: Context, new: Game, *, undoes: str = "", logged: bool = True) -> list[Change]:
    schema, old, key = new.schema, turn.games.get(new.schema.game), new.schema.game
    version = new.version if new.text else ""
    refit = _begun(turn) or _Refit(
        actor=turn.actor, title=schema.title, version=version, undoes=undoes, logged=logged
    )
    if (refit.title, refit.version) != (schema.title, version):
        raise Refusal(f"A change to {refit.title} was cut short. Make that change again first.")
    if new.text:
        _store(turn, new)
    turn.games = turn.games.extended([new])
    if old and (old.schema.fields, old.schema.names) != (schema.fields, schema.names):
        _fit_sheets(turn, refit, old.schema, schema)
    jobs.finish(turn.store.connection, "refit", turn.actor.server_id)
    before = turn.server.games.get(key)
    if new is _bundled(turn, key):
        turn.server.games.pop(key, None)
    else:
        turn.server.games[key] = OwnGame(name=schema.title, version=version)
    after, bundled = turn.server.games.get(key), bool(_bundled(turn, key))
    change = GameChange(game=key, name=schema.title, before=before, after=after, bundled=bundled)
    if refit.logged and before != after:
        _log(turn, refit, change)
    return [change]


def _log(turn: Context, refit: _Refit, change: GameChange) -> None:
    """Log a change here and in every channel that plays the game."""
    for id in dict.fromkeys([turn.place.id, *(each.id for each in _playing(turn, change.game))]):
        kind = "undo" if refit.undoes else "game"
        turn.log(kind, changes=[change], place_id=id, group=refit.group)
    for id in queries.entry_ids_in_group(turn.store, refit.undoes) if refit.undoes else ():
        if entry := turn.store.get(Entry, id):
            entry.undone = True


def _fit_sheets(turn: Context, refit: _Refit, old: Schema, new: Schema) -> None:
    connection, server_id = turn.store.connection, turn.actor.server_id
    slices.require(connection)
    ids = sorted(id for id in queries.sheets_of(turn.store, new.game) if id > refit.last_id)
    earlier = _fittings(turn, refit.undoes) if refit.undoes else {}
    for batch in bulk.batches(ids, _FITTED_AT_ONCE):
        there = turn.fresh()
        for character in there.store.get_many(Character, batch):
            sheet = _unfitted(there, character.sheet, earlier.get(character.id, []))
            if (sheet := sheet or refitted(character.sheet, old, new)) != character.sheet:
                there.log(
                    "settings",
                    event=Event.of("sheet fitted"),
                    changes=sheet_effects.rewrite(there, character, sheet),
                    player_ids=[character.owner_id],
                    character_ids=[character.id],
                    place_id=character.home_id,
                    group=_FITTINGS + refit.group,
                )
        redraws.outdate(there)
        turn.rewritten |= there.stale
        there.store.flush()
        refit.last_id = batch[-1]
        jobs.note(connection, "refit", server_id, refit.model_dump_json())
        bulk.give_way(turn.store)


def _fittings(turn: Context, group: str) -> dict[int, list[Change]]:
    """Return what a change of game did to each sheet, by the character's id."""
    found: dict[int, list[Change]] = {}
    for entry in bulk.some(
        turn.store, Entry, queries.entry_ids_in_group(turn.store, _FITTINGS + group)
    ):
        found |= dict.fromkeys(entry.character_ids, entry.standing)
        bulk.give_way(turn.store)
    return found


def _unfitted(turn: Context, sheet: Sheet, changes: list[Change]) -> Sheet | None:
    """Return a sheet without what fitting it did, if that leaves it sound in the restored game."""
    back, schema = sheet, turn.schema_of(sheet)
    for each in reversed(changes):
        if isinstance(each, PoolChange):
            back = back.with_number(each.pool, back.number(each.pool) + each.before - each.after)
        elif isinstance(each, SheetChange):
            back = each.difference.reversed().redone(back).applied(back)
    if not changes or refitted(back, schema, schema) != back:
        return None
    with suppress(Refusal):
        check_readable(back, sheet, turn.games.schemas_for(sheet.game))
        return back
    return None
