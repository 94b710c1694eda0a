"""What autocomplete offers, and that the commands take what it sends."""

GOBLIN = "Name: Goblin\nGame: Mythmaster\nNPC: yes\nSkills:\nStealth 12"
MYTHMASTER = "challenge mythmaster"


async def test_mythmaster_offers_the_sheets_entries_with_their_values(table):
    ana = table.ana
    await ana.bring("mythmaster")
    offered = await ana.offered(MYTHMASTER, "skill")
    assert {"Tracking 14", "Strength 14", "Riding 12 (free d4)", "Disguise (untrained)"} <= {
        *offered
    }
    assert next(iter(await ana.offered(MYTHMASTER, "skill", "tra"))) == "Tracking 14"
    assert next(iter(await ana.offered(MYTHMASTER, "skill", "1"))) == "1"
    adjustments = await ana.offered(MYTHMASTER, "adjustment")
    card = await ana.slash(
        MYTHMASTER, skill=offered["Riding 12 (free d4)"], adjustment=adjustments["Difficult -3"]
    )
    assert "Riding 12 · Difficult -3 · a free d4" in card.text
    assert "Social -3" in await ana.offered(MYTHMASTER, "untrained", "soc")
    assert not await table.ben.offered(MYTHMASTER, "skill", character="Ilsa Varn")


async def test_characters_and_non_players_are_offered_only_to_those_who_may_use_them(table):
    ana, gm = table.ana, table.gm
    await ana.bring("mythmaster")
    await ana.bring("dad6")
    await gm.bring(GOBLIN)
    assert [*(await ana.offered(MYTHMASTER, "character")).values()] == ["Ilsa Varn"]
    assert {*(await gm.offered(MYTHMASTER, "character")).values()} == {"Ilsa Varn", "Goblin"}
    assert "Goblin" not in (await ana.offered("sheet show", "character")).values()
    assert "Tracking 14" in await gm.offered(MYTHMASTER, "skill", character="Ilsa Varn")
    assert not await ana.offered(MYTHMASTER, "skill", character="Goblin")
    assert not await ana.offered("challenge versus", "against")
    against = (await gm.offered("challenge versus", "against", "gob"))["Goblin Stealth 12"]
    assert "Stealth 12" in (await gm.slash("challenge versus", skill="9", against=against)).text


async def test_the_other_games_offer_their_own_entries(table):
    ana, ben = table.ana, table.ben
    for game in ("gnosis", "facets", "dad6"):
        await ana.bring(game)
    assert "Silent Feet (tier 2)" in await ana.offered("challenge gnosis", "precision", "feet")
    assert [*(await ben.offered("challenge gnosis", "power")).values()] == ["1", "2", "3"]
    assert [*await ana.offered("challenge dad6", "skill")] == ["Sailor", "Locksmith"]

    facets = "challenge facets"
    assert "Charm 0" in await ana.offered(facets, "trait")
    assert len(await ben.offered(facets, "trait")) == 6
    assert {"Beast Ken", "Trap Making", "Ritual"} <= {*await ben.offered(facets, "skill")}
    assert "Veteran" in await ana.offered(facets, "skill", "vet")
    assert "Hold the Line" in await ana.offered(facets, "ability")
    assert "Rope, Well-kept longsword" in await ana.offered(facets, "advantages", "Rope, well")
    assert "human vs troll" in await ana.offered(facets, "scale", "human vs tro")


async def test_sheet_fields_settings_and_clocks_are_offered(table):
    ana, gm = table.ana, table.gm
    assert not await ana.offered("sheet set", "field")
    await ana.bring("facets")
    fields = await ana.offered("sheet set", "field", "Winded")
    await ana.slash("sheet set", field=fields["Add condition: Winded"], value="yes")
    assert "Winded -1" in (await ana.slash("challenge facets", trait="Vigor")).text
    values = await gm.offered("settings rules", "value", setting="scale-dice")
    assert [*values] == ["plain", "tactical", "default"]
    assert "Disguise" in await gm.offered("settings skill", "name")
    await gm.slash("clock new", name="Trail", segments=4)
    assert await ana.offered("punchers-chance", "threat") == {"Trail (0/4)": "Trail"}
