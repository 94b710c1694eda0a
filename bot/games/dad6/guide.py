"""The page of /help for Do Anything D6, whose rulings `tests.reference` copies to the manual."""

from bot.engine import Guide

GUIDE = Guide(
    "Do Anything D6 is by Hexed Press, at "
    "[hexedpress.github.io/dad6](https://hexedpress.github.io/dad6).",
    "`/challenge dad6` rolls your pool of d6. Each that reaches 6 is a boon, and the difficulty "
    "is how many you need. `/punchers-chance` re-rolls your sixes, at the risk of them all.",
    (
        "The pool is your level plus two. The game's pages differ, so a GM can make it just the "
        "level with `/settings rules`.",
        "When no die can score, dice can't be traded for boons either.",
        "Anyone whose dice could score may buy boons, on a Specialized task too.",
        "A puncher's chance ignores modifiers, and allows no buying or trading.",
        "In a puncher's chance you may go on past the difficulty, or bank short of it for a "
        "smaller failure.",
        "When a puncher's chance is lost, the last roll's best die says how badly.",
        "A rank applies wherever a sheet gives one. Unfamiliar rounds down, to at least one die.",
        "In a party, each die keeps its owner's modifier, each attribute's penalty counts, and "
        "banes fall on the party. A trade takes its worst dice that could score.",
        "Stages share the difficulty evenly, the earlier ones taking the remainder. A shortfall is "
        "the missing boons. Each stage rolls the same pool, and banes come after the last.",
        "Trying again takes the failure's banes back, so it closes once they are rolled.",
        "Carried boons go with whoever rolled, into their next ordinary roll. A puncher's chance "
        "leaves them be, and has no stages.",
        "A scene's advantage adds dice, and its trouble adds difficulty.",
        "Success fills 1 segment of a clock, and each bane 1 of a threat, bought ones too.",
    ),
    "the time that spare boons save, and what a bane means in the story",
)
