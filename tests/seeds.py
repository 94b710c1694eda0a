"""Large states, written straight to the database instead of through hundreds of commands."""

from bot.chat.actors import now
from bot.engine import Actor
from bot.features.clocks import editing as clock_editing
from bot.features.scenes import actions as scenes
from bot.storage.records import Character
from tests.play import MENU
from tests.rules.built_in import read


async def seed(player, work):
    """Run `work(turn)` as one transaction of this player's, with a GM's rights."""
    place = player.channel.id
    actor = Actor(
        player.table.guild.id, place, place, now(), player.id, player.actor.name, role_names=("GM",)
    )
    return await player.env.bot.responder.runner.write(actor, work)


async def clocks(gm, names, segments=24):
    def work(ctx):
        for name in names:
            clock_editing.new(ctx, name, segments, 0, "effort", "public", None)
            ctx.store.flush()

    await seed(gm, work)


async def circumstances(gm, names, effect="+1"):
    await seed(gm, lambda ctx: [scenes.add(ctx, name, effect, False, False) for name in names])


async def sheets(player, names, rest="Game: DAD6"):
    def work(ctx):
        for name in names:
            sheet = read(f"Name: {name}\n{rest}").sheet
            ctx.store.add(Character(owner_id=player.id, home_id=ctx.channel.id, sheet=sheet))

    await seed(player, work)


async def rolls(player, labels, faces=(3,), sides=6):
    def work(ctx):
        for label in labels:
            ctx.log("dice", label, outcome=str(sum(faces))).dice = [(sides, list(faces))]

    await seed(player, work)


async def pages(player, message):
    """The text of every page, as this player turns them."""
    texts = [message.text, *(each.text for each in getattr(message, "followups", ()))]
    while "Next page" in message.buttons:
        message = await player.press(message, "Next page")
        assert message.text not in texts, "the page didn't turn"
        texts.append(message.text)
    return texts


def menu(message, prompt):
    found = [each for each in message.parts(MENU) if prompt in each["placeholder"]]
    assert found, message
    return found[0]


async def menu_labels(player, message, prompt):
    """Every label of a menu, turning its pages until they come round again."""
    labels = []
    while (shown := [each["label"] for each in menu(message, prompt)["options"]])[0] not in labels:
        labels += [each for each in shown if not each.startswith("More…")]
        if not shown[-1].startswith("More…"):
            break
        message = await player.pick(message, prompt, "More…")
    return labels
