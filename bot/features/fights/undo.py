"""Taking back changes to a fight."""

from collections.abc import Sequence

from bot.engine import Reversal
from bot.features.fights import roster
from bot.features.fights.effects import put, put_timer, set_order, set_running, set_turn, timer_of
from bot.features.fights.records import (
    Combatant,
    CombatantChange,
    Fight,
    FightExistence,
    OnFight,
    OrderChange,
    TimerChange,
    TurnChange,
)
from bot.storage.records import Change, Character
from rules import Refusal, words


class FightReversal(Reversal):
    def finish(self) -> list[Change]:
        own = [each for each in reversed(self.withdrawn) if isinstance(each, OnFight)]
        # A fight must be running again before its parts return, and empty before it is unmade.
        own.sort(key=lambda e: (1 if e.running else -1) if isinstance(e, FightExistence) else 0)
        fights = ((self.ctx.store.get(Fight, each.fight_id), each) for each in own)
        return [made for fight, each in fights if fight for made in self._reverse(fight, each)]

    def _reverse(self, fight: Fight, change: OnFight) -> Sequence[Change]:
        character = self.ctx.store.get(Character, getattr(change, "character_id", None))
        match change:
            case FightExistence():
                return self._restore(fight, running=not change.running)
            case OrderChange():
                return set_order(fight, change.before)
            case TurnChange():
                return set_turn(fight, change.before, -1)
            case TimerChange(before=old, after=new) if character and (either := old or new):
                now = timer_of(fight, character.id, either.name)
                is_overtaken = (now and now.key) != (new and new.key)
                if is_overtaken and now and new and new.key != (old and old.key):
                    raise Refusal(f"{now.name} has been set again since. Undo that first.")
                return [] if is_overtaken else put_timer(fight, character, either.name, old)
            case CombatantChange() if character:
                made = put(fight, character, self._part_before(fight, change))
                # A copy that is hidden again has its letter back, which tells of other hidden ones.
                known = {"name": change.name} if change.before and change.before.hidden else {}
                return [each.model_copy(update=known) for each in made]
        return []

    def _part_before(self, fight: Fight, change: CombatantChange) -> Combatant | None:
        """Return a combatant's part as it would be without one change."""
        old, new, now = change.before, change.after, fight.combatant(change.character_id)
        if old and new:
            changed = {name: was for name, was in old if was != getattr(new, name)}
            old = now and now.model_copy(update=changed)
        elif old and fight.ended:
            raise Refusal("That fight has ended since. Undo its end first.")
        others = [e for e in roster.everyone(self.ctx, fight) if e.id != change.character_id]
        if old and not now and old.stem and words.find(change.name, (e.name for e in others)):
            raise Refusal(f"Another {change.name} has joined since. Undo that first.")
        if old and any(each.combatant.joined == old.joined for each in others):
            return old.model_copy(update={"joined": fight.next_to_join})
        return old

    def _restore(self, fight: Fight, *, running: bool) -> list[Change]:
        if running and self.ctx.place_of(fight.place_id).fight_id:
            raise Refusal("Another fight has started since. Undo that, or end it, first.")
        if not running and fight.ended:
            return []
        if not running and any(not each.hidden for each in fight.combatants):
            self.result.remark("Others have joined the fight, so it goes on.", secret=False)
            return []
        change = FightExistence(fight_id=fight.id, running=running, secret=fight.secret)
        if running or not fight.combatants:
            set_running(self.ctx, fight, running=running)
        else:
            fight.secret = True
        return [change]
