"""Each game's page of help: its credit, how to roll it, and Longshot's own rulings.

`python -m tests.reference` copies the rulings into the manual.
"""

from typing import NamedTuple


class Guide(NamedTuple):
    label: str
    credit: str
    rolling: str
    rulings: tuple[str, ...]
    left_out: str


_MYTHMASTER = Guide(
    "Mythmaster",
    "Mythmaster is published at [mythmasterrpg.com](https://mythmasterrpg.com).",
    "`/challenge mythmaster` rolls 2d10 plus your level against 21, with a d4 for each point of "
    "Resolve. `/challenge versus` rolls against someone, and `/combine` gathers a team.",
    (
        "Only the 2d10 make a natural 20 or 2. Rolling a stat or attribute is a trained roll.",
        "A perk's free d4 doesn't join an untrained attempt.",
        "In a Versus, the totals alone pick the winner. A tie of two non-players goes to the "
        "defender, and an untrained 20 isn't a natural.",
        "A critical takes a win, even one by tie-break. One lucky sign, or a margin of 15, makes "
        "it minor. Catastrophes are the same table turned round for a loss.",
        "A helper gives +1 up to level 10, +2 up to 15, and +3 above. A GM can enter the book's "
        "table with `/settings rules`.",
        "In a combined effort, only the lead invests Resolve. If it pools a stat and names no "
        "skill, that stat is rolled and helped with.",
        "Nobody leads or helps untrained, and only the lead pays what a skill costs.",
        "Carry forward suggests -1, -2 or -3 for a miss by up to 3, up to 6, or more; and +1, +2 "
        "or +3 for a margin from 4, 7 or 10.",
        "A scene's circumstances are added into the one adjustment, reversed if that goes to the "
        "other side.",
        "A non-player is a sheet with `NPC: yes`, a level given as `against`, or a name that a GM "
        "types on pressing Defend.",
        "Any contributor who counts can meet `one-of`. In a simple effort, someone may join for "
        "that alone, and adds no bonus.",
        "Success or a win fills 1 segment of a clock, and a critical 2. Failure or a loss fills 1 "
        "of a threat, and a catastrophe 2. A defender always fills 1.",
        "In a duel, the clock and the threat follow the result of whoever posted the card.",
    ),
    "Resolve's maximum and recovery, Luck, the Overconfident perk, and the prerequisites of a "
    "skill that has no entry",
)
_GNOSIS = Guide(
    "Gnosis",
    "Gnosis 2 is by Nephlm, at [gnosis.quasisemi.com](https://gnosis.quasisemi.com).",
    "`/challenge gnosis` adds your best Power, Precision and Possibility dice, against the best "
    "three of the Pain Pool. A Boon adds dice to one attribute.",
    (
        "One Boon can't serve two attributes in a roll.",
        "When attributes tie for a level of disadvantage, the smallest die takes it, below zero "
        "too. The book lets the player choose.",
        "Recovery is rolled at Similar Power. The card says which of the two recovery rolls it "
        "is: the first after new harm is the one after the scene. The table decides whether the "
        "Hero has rested.",
        "A roll may be re-rolled once, against the same Pain dice. Everything that the first "
        "result did is taken back, so Favor from it can't pay.",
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
    "Edges, Props, Logos, and other ways to gain or spend Favor",
)
_FACETS = Guide(
    "Facets",
    "Facets is our name for a game whose title we couldn't confirm. It is probably from "
    "[empathchamber.co](https://empathchamber.co).",
    "`/challenge facets` rolls a d6 for each point of your trait, one more for each thing that "
    "helps and one fewer for each that hinders. The highest die decides.",
    (
        "An ally's help is a facet, worth one die.",
        "You are unfit when no skill, lifepath, ability, helping facet or scale is on your side.",
        "Two 6s and two 1s together are a Triumph.",
        "Two 1s are a Catastrophe even beside a 4, a 5 or one 6. With `/settings rules`, a GM "
        "can count them only on a failure.",
        "With a pool of zero or less, two 1s are a Catastrophe and two 6s just a Success.",
        "A requirement is met by a skill, lifepath, ability or facet of its name, or by a high "
        "enough trait, as in `Vigor 2`.",
        "A facet counts once, however many times it is named.",
        "Any success fills 1 segment of a clock, and a Triumph 2. A Costly Success or a Failure "
        "fills 1 of a threat, and a Catastrophe 2.",
    ),
    "harm and magic",
)
_DAD6 = Guide(
    "DAD6",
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
        "A scene's advantage adds dice, and its trouble adds difficulty.",
        "Success fills 1 segment of a clock, and each bane 1 of a threat, bought ones too.",
    ),
    "what spare boons buy, and what a bane is",
)

GUIDES = {"mythmaster": _MYTHMASTER, "gnosis": _GNOSIS, "facets": _FACETS, "dad6": _DAD6}

EVERY_GAME = (
    "A circumstance that blocks fails the attempt without dice, and fills 1 segment of a threat, "
    "unless one that allows applies too. It does no harm, and brings no bane."
)
