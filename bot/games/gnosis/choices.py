"""The options of a Gnosis challenge."""

from bot.engine import Context, Item
from bot.engine.suggestions import matching
from bot.features.challenges import options
from bot.features.challenges.options import Option, flag, one_of, prose, whole
from bot.games.gnosis import strategy
from rules import limits
from rules.games.gnosis import effects
from rules.games.gnosis.edges import write_edge
from rules.games.gnosis.opposition import RANKS, Opposition, read_opposition
from rules.games.gnosis.sheet import ATTRIBUTES, EDGES, LASTING_HARM
from rules.sheets.model import Sheet

_OPPOSITIONS = [str(Opposition(pain=dice)) for dice, _ in RANKS.values()]
_OPPOSITIONS += [str(Opposition(static=n)) for n in sorted({n for _, n in RANKS.values()})]


def _boon(attribute: str) -> Option[str | None]:
    about = f"A Boon or Prop for {attribute}, or a tier from 1 to 3"
    return Option(attribute, strategy.read_boon, about=about, suggest=strategy.suggest_boon)


def _stake(label: str, values: list[str], usual: str, about: str) -> Option[str | None]:
    read, about = one_of(values, label), f"{about} (default: {usual})"
    return Option(label, read, "", values, usual=usual, stakes=True, about=about, only=values)


def _suggest_edge(ctx: Context, typed: str, sheet: Sheet | None) -> list[Item]:
    items = (Item(write_edge(each), each.name) for each in (sheet.entries(EDGES) if sheet else ()))
    return matching(typed, items, keep_typed=True)


class Choices(options.Choices):
    power, precision, possibility = map(_boon, ATTRIBUTES)
    pain = Option[None](
        about="The dice in the Pain Pool (default: 3)",
        takes=int,
        only={f"{rank} ({dice} dice)": dice for rank, (dice, _) in RANKS.items()},
    )
    target = Option[None](about="A static number, instead of the Pain Pool", takes=int)
    opposition = Option(
        "Opposition",
        lambda text: str(read_opposition(text)),
        "3 to 12 Pain dice, a rank, or static 22",
        _OPPOSITIONS,
        usual=_OPPOSITIONS[0],
        stakes=True,
    )
    scale = _stake("Scale", [*effects.SCALES], effects.USUAL_SCALE, "How the sides compare")
    risk = _stake("Risk", [*effects.RISKS], effects.USUAL_RISK, "What a consequence does")
    disadvantage = whole(
        "Disadvantage",
        0,
        limits.EFFECT,
        hint="Levels, besides Trauma and Wounds",
        offers=[str(levels) for levels in range(10)],
        stakes=True,
        about="Levels of disadvantage, besides Trauma and Wounds",
    )
    recover = Option(
        "Recover",
        one_of(LASTING_HARM, "Recover"),
        own_sort=True,
        about="Make this a recovery roll",
        only=LASTING_HARM,
    )
    edge = Option(
        "Edge",
        prose("An Edge"),
        listed_in=EDGES,
        once=True,
        about="An Edge to use, for 1 Favor; with no sheet, give its pattern: Backstab (upgrade)",
        suggest=_suggest_edge,
    )
    """The chosen Edges, one on each line."""
    maneuver = Option(
        "Maneuver",
        prose("A circumstance's name", limits.NAME),
        own_sort=True,
        about="Maneuver or Assess: the name of the circumstance to make",
    )
    waived = flag("Edges cost no Favor", stakes=True, once=True)
    paid = Option[bool](default=False, once=True)
    """A Maneuver is paid for with Favor, instead of the action."""
    care = Option[str | None](once=True)
    """The kind of recovery roll: first aid or rest."""

    @property
    def usual_risk(self) -> str:
        return self.risk or ("Safe" if self.maneuver else effects.USUAL_RISK)
