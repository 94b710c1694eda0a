"""The page of /help for Gnosis, whose rulings `tests.reference` copies to the manual."""

from bot.engine import Guide

GUIDE = Guide(
    "Gnosis 2 is by Nephlm, at [gnosis.quasisemi.com](https://gnosis.quasisemi.com).",
    "`/challenge gnosis` adds your best Power, Precision and Possibility dice, against the best "
    "three of the Pain Pool. A Boon adds dice to one attribute.",
    (
        "One Boon can't serve two attributes in a roll.",
        "When attributes tie for a level of disadvantage, the smallest die takes it, below zero "
        "too. The book lets the player choose.",
        "Recovery is rolled at Similar Power, and is no action. The player says whether it is "
        "first aid or rest, and the table decides whether the Hero has rested.",
        "A Hero stays taken out until the scene ends or the GM lifts it, and can only recover "
        "meanwhile. Choosing it gives two first-aid rolls for each kind of harm.",
        "Owing first aid gives one Favor, even for both kinds, before the one for having none.",
        "An Edge that changes how many dice are rolled comes before the roll. Each works once on "
        "a roll, and holds through a re-roll. Every `soften` applies before any `upgrade`.",
        "`soak` and `ignore` with no Boon named work on any roll. `soak` spares its own Hero "
        "first. A `trade` gives up dice that disadvantage has left.",
        "To lend an Edge, press Help before the roll. `rally`, `ignore` and `recover` serve only "
        "their own Hero's roll. Whoever has `recover` rolls it, with their own dice.",
        "A complex challenge is one with a clock that players know of, or a standing call. An "
        "action in another leaves it, and so ends a `rally`, as the scene's end does.",
        "`pain die` lasts for a standing call, or else for the one roll.",
        "A Maneuver is Safe unless the GM says otherwise, and a miss is then judged against a "
        "static 16. It fills no clock.",
        "A slow burn still takes Favor to open. The roller pays to open a helper's Prop.",
        "A sacrifice settles the result: no re-roll follows it, and no Edge that would change the "
        "outcome. Only voiding the roll brings the Prop back.",
        "Logos is kept on the active Hero's sheet. All who tie for fewest gain one.",
        "A circumstance applies to an attribute that has a Boon on it, or to a Boon by name. An "
        "advantage that does so goes on a free attribute, if that costs no Favor.",
        "A roll may be re-rolled once, against the same Pain dice. Everything that the first "
        "result did is taken back, so Favor from it can't pay, for an Edge either.",
        "Consequences that don't divide evenly among Heroes start with the roller. Move them "
        "with `/sheet set`.",
        "With helpers, only the roller's Trauma and Wounds weigh, and the roller pays any Favor.",
        "The GM is reminded of the challenge's move after every third action.",
        "A die that wasn't kept can still be the highest, and colour the narration.",
        "Each Hero who takes a consequence of a Critical Failure gains Favor, at Safe risk too.",
        "A circumstance has one free use for the whole table, and is a Boon of tier 3 at most.",
        "A scene's trouble is that many levels of disadvantage.",
        "Consequences fill a roll's threat clock, one segment each. Being taken out fills none.",
    ),
    "whether an Edge's situation holds, what one without a pattern does, what Logos buys, and "
    "other ways to gain or spend Favor",
)
