"""/settings show, rules, gm, skill and scale, and what each does to play."""

from tests.play import custom_id


async def rule(player, setting, value, **options):
    return await player.slash("settings rules", setting=setting, value=value, **options)


async def is_gm(player):
    card = await player.slash("challenge gnosis")
    return bool((await player.press(card, "Terms")).menus)


async def test_the_critical_margin_and_the_dad6_pool(table):
    ben, gm = table.ben, table.gm
    assert (await rule(ben, "critical-margin", "5")).refused("GM")
    assert (await rule(gm, "critical-margin", "0")).refused("critical margin")
    assert (await rule(gm, "dad6-pool", "lots")).refused("level")
    await rule(gm, "critical-margin", "5")
    await rule(gm, "dad6-pool", "level")
    assert "critical margin: 5" in (await ben.slash("settings show")).text
    card = await ben.slash("challenge gnosis", target=16)
    await ben.roll(card, 9, 6, 6)
    assert card.text.startswith("## Critical Success")
    assert "from 4d6" in (await ben.slash("challenge dad6", level=4)).text
    await rule(gm, "dad6-pool", "default")
    assert "from 6d6" in (await ben.slash("challenge dad6", level=4)).text


async def test_a_channels_rule_holds_there_and_in_its_threads_only(table):
    other = table.guild.create_text_channel("other")
    thread = await table.thread()
    await rule(table.gm, "double-ones", "only on a failure", channel=table.channel)
    for channel, faces, outcome in [
        (table.channel, (6, 1, 1), "Success"),
        (table.channel, (3, 1, 1), "Catastrophe"),
        (thread, (4, 1, 1), "Costly Success"),
        (other, (6, 1, 1), "Catastrophe"),
    ]:
        ben = table.ben.at(channel)
        card = await ben.slash("challenge facets", trait="2", skill="Melee")
        await ben.roll(card, *faces)
        assert card.text.startswith(f"## {outcome}\n")


async def test_a_rule_changed_under_an_open_card_is_seen_before_the_roll(table):
    ben = table.ben
    card = await ben.slash("challenge facets", trait="2", skill="Melee")
    old = custom_id(card, "Roll")
    await rule(table.gm, "double-ones", "only on a failure")
    assert "87.5% to succeed" in card.text
    await ben.press_id(card, old)
    assert "terms changed" in card.text


async def test_tactical_scales_and_a_gms_own(table):
    ben, gm = table.ben, table.gm

    async def compare(scale):
        return await ben.slash("challenge facets", trait="3", skill="Melee", scale=scale)

    await rule(gm, "scale-dice", "tactical")
    for ours, dice in [("company", 4), ("unit", 3), ("squad", 2)]:
        assert f"\n{dice} dice," in (await compare(f"{ours} vs Gigantic")).text

    rank = {"name": "Rank", "steps": "peasant/serf, knight, king"}
    assert (await ben.slash("settings scale", **rank)).refused("GM")
    assert (await gm.slash("settings scale", name="Rank", steps="king")).refused("steps")
    await gm.slash("settings scale", **rank)
    assert "knight" in (await ben.slash("settings show")).text
    assert "\n6 dice," in (await compare("king vs serf")).text
    assert (await compare("king vs troll")).private
    await gm.slash("settings scale", name="rank", remove=True)
    assert (await compare("king vs serf")).refused("king")


async def test_a_gms_skill_entry_rules_untrained_attempts_and_resolve(table):
    ana, gm = table.ana, table.gm
    await ana.bring("mythmaster")

    async def attempt(skill, **options):
        return await ana.slash("challenge mythmaster", skill=skill, **options)

    entry = {"name": "Climbing", "attribute": "Agility", "modifier": -1, "field": "Outdoors"}
    assert (await ana.slash("settings skill", **entry)).refused("GM")
    assert (await gm.slash("settings skill", **entry, prerequisites="tall")).refused("tall")
    await gm.slash("settings skill", **entry, prerequisites="age 30, Agility 11, 1 skill at 13")
    assert (await attempt("Climbing")).refused("age 30", "Outdoors")
    await gm.slash("settings skill", name="Survival", field="Outdoors", cost=2)
    await gm.slash("settings skill", name="climbing", prerequisites="Agility 11, 1 skill at 13")
    assert "Climbing 5, untrained" in (await attempt("Climbing")).text
    assert "costs 2 Resolve" in (await attempt("Survival")).text
    await gm.slash("settings skill", name="Tailing", no_resolve=True)
    assert (await attempt("Tailing", resolve=1)).refused("no Resolve")
    await gm.slash("settings skill", name="Climbing", remove=True)
    assert (await attempt("Climbing")).refused("no skill Climbing")


async def test_named_gms_replace_the_role_and_a_channels_replace_all(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    owner = table.join("owner", manager=True)
    await table.env.settle()
    assert (await gm.slash("settings gm", who=ana)).refused("Manage Server")
    await owner.slash("settings gm", who=ana)
    assert [await is_gm(each) for each in (owner, ana, gm)] == [True, True, False]
    await owner.slash("settings gm", who=ben, channel=table.channel)
    assert [await is_gm(each) for each in (owner, ana, ben)] == [False, False, True]
    assert f"<@{ben.id}>" in (await ana.slash("settings show")).text
    assert (await rule(ben, "dad6-pool", "level")).refused("channel")
    await owner.slash("settings gm", who=ben, action="remove", channel=table.channel)
    await owner.slash("settings gm", who=table.gm_role)
    assert [await is_gm(each) for each in (ben, gm)] == [False, True]
