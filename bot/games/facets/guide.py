"""The page of /help for Facets, whose rulings `tests.reference` copies to the manual."""

from bot.engine import Guide

GUIDE = Guide(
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
        "A facet on a sheet can hinder as well as help, where the table says so.",
        "A facet counts once, however many times it is named.",
        "Any success fills 1 segment of a clock, and a Triumph 2. A Costly Success or a Failure "
        "fills 1 of a threat, and a Catastrophe 2.",
    ),
    "harm and magic",
)
