"""What the scene's circumstances do to a challenge, and their menu."""

from typing import Any

from bot.engine import Item, Menu
from bot.features.challenges.setup import SCENE, Setup, toggle
from bot.features.scenes.circumstances import qualities, with_effect
from bot.storage.records import Circumstance, Term, Wear


def scene_menu(setup: Setup[Any], action: str = "pick") -> Menu | None:
    offered = (e for e in setup.circumstances if not (setup.offers_advantages and e.amount > 0))
    items = [item for each in offered for item in _scene_items(setup, each)]
    prompt = "What applies in the scene"
    return Menu(SCENE, prompt, items, many=True, action=action) if items else None


def _scene_items(setup: Setup[Any], each: Circumstance) -> list[Item]:
    label, detail = with_effect(each), ", ".join(qualities(each))
    if not setup.goes_by_attempt(each):
        return [Item(label, each.name, setup.applies(each), detail)]
    on, off = (toggle(each, way) in setup.card.toggled for way in (True, False))
    return [
        Item(label, each.name, not off, detail),
        Item(f"{label}, on every attempt", toggle(each, True), on, "Whatever is rolled"),
    ]


def troubles(setup: Setup[Any]) -> list[Term]:
    """Return the scene's troubles, as a call lists them."""
    terms = []
    for each in (each for each in setup.circumstances if each.trouble):
        if setup.applies(each):
            terms.append(Term(text=with_effect(each)))
        elif toggle(each, False) in setup.card.toggled and each.applies != ():
            terms.append(Term(text=with_effect(each), mark="off"))
        elif each.applies:
            terms.append(Term(text=f"{with_effect(each)}, {qualities(each)[0]}"))
    return terms


def wear(setup: Setup[Any]) -> list[Wear]:
    """Return the wear on applied circumstances, but not on advantages that the game offers."""
    own, blocked = setup.offers_advantages, bool(setup.foregone)
    return [
        Wear(worn=each.name)
        for each in setup.circumstances
        if each.wear
        and setup.applies(each)
        and not (each.amount and (blocked or (own and each.amount > 0)))
    ]


def apply_scene(setup: Setup[Any]) -> bool:
    """List what was taken off, blocks or allows. Return True if the attempt is blocked."""
    effects = set()
    for each in setup.circumstances:
        if each.trouble and setup.starts_applied(each) and not setup.applies(each):
            by = " by the GM" if SCENE in setup.card.locked else ""
            setup.term(with_effect(each) + by, mark="off")
        elif not each.amount and setup.applies(each):
            setup.term(with_effect(each), SCENE)
            effects.add(each.effect)
    if SCENE not in setup.card.locked and (menu := scene_menu(setup)):
        setup.menus.append(menu)
    return effects == {"blocks"}
