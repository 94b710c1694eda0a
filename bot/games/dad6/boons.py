"""What follows either roll: banes that are rolled, and what spare boons are spent on."""

from dataclasses import replace

from bot.features.challenges.kind import Move
from bot.storage.records import Adjust, Roll, Verdict
from rules import words
from rules.dice import Pool
from rules.games.dad6.challenge import Challenge, Outcome, Result

CARRIED = "carried boons"
"""The mark that counts the boons that a character carries into their next challenge."""
NEXT, BUY = "next", "buy"


def bought(roll: Roll, *, allowed: bool = True) -> set[int]:
    """Return the indexes of the stages whose missing boons were bought."""
    moves = roll.moves if allowed else []
    return {moves[:at].count(NEXT) for at, each in enumerate(moves) if each == BUY}


def result(rule: Challenge, roll: Roll, *, may_buy: bool = True) -> Result:
    judged = rule.judge(roll.faces, bought(roll, allowed=may_buy))
    return replace(judged, cancelled=min(roll.moves.count("cancel"), judged.spare, judged.banes))


def verdict(result: Result, roll: Roll) -> Verdict:
    succeeded, carried = result.outcome is Outcome.SUCCESS, result.spare * ("carry" in roll.moves)
    return Verdict(
        outcome=result.outcome,
        facts={"banes": result.banes} if result.banes else {},
        tone="bad" if not succeeded else "mixed" if result.banes else "good",
        progress=result.progress,
        effects=[Adjust(seat=0, pool=CARRIED, by=carried)] if carried else [],
    )


def moves(result: Result, roll: Roll) -> list[Move]:
    found = []
    if (unrolled := result.banes - len(roll.thrown)) > 0:
        found.append(Move("banes", "Roll banes", replaces=False, throws=Pool(unrolled, 6)))
    if result.spare and "carry" not in roll.moves:
        if result.banes:
            found.append(Move("cancel", "Cancel a bane", replaces=False))
        if roll.snapshots[0].sheet:
            found.append(Move("carry", "Carry boons", replaces=False))
    return found


def carried_text(count: int) -> str:
    return f"carries {words.counted(count, 'boon')} into the next challenge"
