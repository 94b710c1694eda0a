"""Scales: those that a GM adds with /settings scale, and the menus that compare two steps."""

from typing import Any

from pydantic import Field

from bot.engine import Button, Context, Item, Menu, View
from bot.engine.menus import NOTHING
from bot.features.challenges.setup import Setup
from bot.features.settings.house_rules import HouseRules
from bot.transfer import Name, Part
from rules import limits, words
from rules.games.facets.scales import STANDARD, Scale, read_scale, sides_of


class _ScalePart(Part):
    name: Name
    steps: str = Field(max_length=2 * limits.PROSE)


SCALES = HouseRules(
    "scales",
    "scale",
    Scale,
    str,
    lambda scale: {"name": scale.name, "steps": ",".join(map("/".join, scale.steps))},
    _ScalePart,
    lambda part: read_scale(part.name, part.steps),
)


def set_scale(ctx: Context, name: str, steps: str | None, remove: bool) -> View:
    ctx.require_gm("add a scale")
    return SCALES.remove(ctx, name) if remove else SCALES.save(ctx, read_scale(name, steps or ""))


SIDES = {"our_step": "Your step on the scale", "their_step": "The step that you are up against"}
USUAL_PAIRS = [f"Normal vs {step[0]}" for step in STANDARD.steps]


def offer(setup: Setup[Any]) -> None:
    """Add the Scale button and, once it is pressed, the two menus that few rolls need."""
    choices = setup.choices
    if "scale" in setup.card.locked:
        return
    setup.buttons.append(Button("No scale menu" if choices.comparing else "Scale", "step", "scale"))
    if not choices.comparing:
        return
    scales = (STANDARD, *SCALES.all(setup.house))
    steps = [(scale, step) for scale in scales for step in scale.steps]
    for (key, prompt), chosen in zip(SIDES.items(), _last_pair(setup)[1], strict=True):
        held = next((step[0] for _, step in steps if words.find(chosen or "", step)), None)
        items = {
            step[0]: Item(step[0], step[0], step[0] == held, ", ".join(step[1:]) or scale.name)
            for scale, step in steps
        }
        clear = [Item("No comparison", NOTHING)] if chosen else []
        setup.menus.append(Menu(key, prompt, [*clear, *items.values()]))


def _last_pair(setup: Setup[Any]) -> tuple[list[str], list[str | None]]:
    """Return the comparisons that the menus leave alone, and the two steps that they show."""
    choices = setup.choices
    pairs = [words.clean(each) for each in (choices.scale or "").split(",") if words.clean(each)]
    if pairs and len(sides := sides_of(pairs[-1])) == len(SIDES):
        return pairs[:-1], [*sides]
    return pairs, [choices.our_step, choices.their_step]


def pick_step(setup: Setup[Any], key: str, step: str | None) -> None:
    """Change one step of the last comparison, or with no step remove it."""
    others, steps = _last_pair(setup)
    steps[[*SIDES].index(key)] = step
    whole, choices = all(steps), setup.choices
    choices.scale = ", ".join(others + [" vs ".join(map(str, steps))] * whole) or None
    choices.our_step, choices.their_step = steps if step and not whole else (None, None)
    choices.comparing = not whole
